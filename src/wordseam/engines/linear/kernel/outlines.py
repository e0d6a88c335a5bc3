"""The little that the sentence stage notes of every token: its edges' classes and its gap."""

import cython

if not cython.compiled:
    from wordseam.kernel.characters import CLASS, COMBINING, DIGIT, STYLE, traits_of
    from wordseam.kernel.spans import BLANK_LINE, LINE_BREAK, Spans
    from wordseam.kernel.text import Text
    from wordseam.kernel.types import U32, Bool, Int, U32s

# How many tokens, and how many characters of a line, an atom may count.
TOKEN_REACH = cython.declare(cython.const[Int], 64)
LINE_REACH = cython.declare(cython.const[Int], 160)

# A token's outline: first class, style, last class, and the gap after it.
TAIL_SHIFT = cython.declare(cython.const[U32], 8)
GAP_SHIFT = cython.declare(cython.const[U32], 16)


@cython.cclass
class Outlines:
    text: Text
    spans: Spans
    outlines: U32s

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def outline(self, line_break: U32) -> cython.void:
        # With the width a constant, the C compiler makes a tight loop for each.
        if self.text.width == 1:
            self.outline_of_width(line_break, 1)
        elif self.text.width == 2:
            self.outline_of_width(line_break, 2)
        else:
            self.outline_of_width(line_break, 4)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def outline_of_width(self, line_break: U32, width: Int) -> cython.void:
        token: Int
        start: Int
        last: Int
        tail: U32
        for token in range(self.spans.count):
            start, last = self.spans.start(token), self.spans.end(token) - 1
            tail = traits_of(self.text.code_of_width(last, width))
            while tail & COMBINING and last > start:
                last -= 1
                tail = traits_of(self.text.code_of_width(last, width))
            self.outlines[token] = (
                traits_of(self.text.code_of_width(start, width)) & (CLASS | STYLE)
                | (tail & CLASS) << TAIL_SHIFT
                | self.spans.gap_with(token, line_break) << GAP_SHIFT
            )

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def gap(self, token: Int) -> U32:
        """What follows the token; a blank line lies beyond each end of the text."""
        return self.outlines[token] >> GAP_SHIFT if token >= 0 else BLANK_LINE

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def head(self, token: Int) -> U32:
        return self.outlines[token] & CLASS

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def tail(self, token: Int) -> U32:
        return (self.outlines[token] >> TAIL_SHIFT) & CLASS

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_word(self, token: Int) -> Bool:
        return self.head(token) <= DIGIT

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def stop_kind(self, token: Int) -> U32:
        """The stop that ends the token, and whether it is part of a word, as in `etc.`."""
        return self.tail(token) + 64 * self.is_word(token)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def neighbour(self, token: Int, step: Int) -> Int:
        """The token one step on within the paragraph, or -1."""
        return -1 if token < 0 or self.gap(token - (step < 0)) == BLANK_LINE else token + step

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def line_end(self, token: Int, step: Int) -> Int:
        at: Int = token
        while self.gap(at - (step < 0)) < LINE_BREAK and (at - token) * step < TOKEN_REACH:
            at += step
        return at

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def width(self, first: Int, last: Int) -> Int:
        """How many columns these tokens fill, counting a run of whitespace as one."""
        columns: Int = 0
        token: Int
        at: Int
        for token in range(first, last + 1):
            columns += token > first and self.gap(token - 1) != 0
            for at in range(self.spans.start(token), self.spans.end(token)):
                columns += not traits_of(self.text.code(at)) & COMBINING
                if columns >= LINE_REACH:
                    return LINE_REACH
        return columns
