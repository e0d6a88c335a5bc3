"""Writes CoNLL-U, and the two PARSEME formats that resemble it."""

from typing import Any

import cython

if not cython.compiled:
    from wordseam.formats.kernel.output import IS_BLANK, MISC, SPACED, Output, special
    from wordseam.formats.kernel.parts import Part
    from wordseam.kernel.types import Bool, Int


@cython.final
@cython.cclass
class TableWriter:
    output: Output
    part: Part
    has_comments: Bool
    has_expressions: Bool

    def __init__(self, part: Part, format: str) -> None:
        self.part = part
        self.output = Output(4 * part.text.length + 32 * part.tokens.count)
        self.has_comments = format != "parsemetsv"
        self.has_expressions = format != "conllu"

    def write(self, first_id: Int) -> Any:
        sentence: Int
        first: Int
        last: Int
        with cython.nogil:
            for sentence in range(len(self.part.ends)):
                first, last = self.part.first_token(sentence), self.part.ends[sentence]
                if self.has_comments:
                    self.write_comments(first, last, first_id + sentence)
                self.write_rows(first, last)
        return self.output.result()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write_comments(self, first: Int, last: Int, sentence_id: Int) -> cython.void:
        if first and self.part.tokens.gap(first - 1) == 3:
            self.output.put(b"# newpar\n")
        self.output.put(b"# sent_id = ")
        self.output.number(sentence_id)
        self.output.put(b"\n# text = ")
        self.output.text(
            self.part.text, self.part.tokens.start(first), self.part.tokens.end(last - 1), SPACED
        )
        self.output.put(b"\n")

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write_rows(self, first: Int, last: Int) -> cython.void:
        word_id: Int = 1
        words: Int
        number: Int
        token: Int
        for token in range(first, last):
            words = self.part.word_count(token)
            self.output.number(word_id)
            if words:
                self.output.put(b"-")
                self.output.number(word_id + words - 1)
            self.output.put(b"\t")
            self.part.write_token(self.output, token, SPACED)
            self.end_row(token)
            for number in range(words):
                self.output.number(word_id + number)
                self.output.put(b"\t")
                self.part.write_word(self.output, token, number, SPACED)
                self.end_row(-1)
            word_id += max(words, 1)
        self.output.put(b"\n")

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def end_row(self, token: Int) -> cython.void:
        """The columns after the form, for a token, or for a word of one if given -1."""
        if self.has_comments:
            self.output.put(b"\t_\t_\t_\t_\t_\t_\t_")
        self.output.put(b"\t")
        size: Int = self.output.size
        if token >= 0 and self.has_comments:
            self.write_misc(token)
        elif token >= 0 and self.part.tokens.end(token) == self.part.start_or_end(token + 1):
            self.output.put(b"nsp")
        if self.output.size == size:
            self.output.put(b"_")
        if self.has_expressions:
            self.output.put(b"\t_")
        self.output.put(b"\n")

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def write_misc(self, token: Int) -> cython.void:
        size: Int = self.output.size
        start: Int = self.part.tokens.start(token)
        end: Int = self.part.tokens.end(token)
        following: Int = self.part.start_or_end(token + 1)
        is_last: Bool = token + 1 == self.part.tokens.count and not self.part.continues
        if following == end:
            self.output.put(b"SpaceAfter=No")
        elif following > end + 1 or self.part.text.code(end) != ord(" ") or is_last:
            self.output.put(b"SpacesAfter=")
            self.output.text(self.part.text, end, following, MISC)
        if token == 0 and start:
            self.separate(size)
            self.output.put(b"SpacesBefore=")
            self.output.text(self.part.text, 0, start, MISC)
        if self.has_odd_blanks(start, end):
            self.separate(size)
            self.output.put(b"SpacesInToken=")
            self.output.text(self.part.text, start, end, MISC)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def separate(self, size_before: Int) -> cython.void:
        if self.output.size > size_before:
            self.output.put(b"|")

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def has_odd_blanks(self, start: Int, end: Int) -> Bool:
        """Whether it holds any but single spaces, which are all that a column may hold."""
        at: Int
        for at in range(start + 1, end - 1):
            if special(self.part.text.code(at)) & IS_BLANK and (
                self.part.text.code(at) != ord(" ") or self.part.text.code(at + 1) == ord(" ")
            ):
                return True
        return False
