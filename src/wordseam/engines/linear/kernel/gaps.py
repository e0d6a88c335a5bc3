"""The atoms that describe a gap at a mark, inside a word, or at a space."""

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.addresses import ADDRESS_SHIFT
    from wordseam.engines.linear.kernel.cells import OPENED, UNRULED, Cells
    from wordseam.engines.linear.kernel.gate import JOIN, SPACED, Gate, is_closed
    from wordseam.engines.linear.kernel.history import HISTORY_FIELDS, NO_HISTORY, followed_by
    from wordseam.engines.linear.kernel.lexicon import LONGEST_WORD, SEEN, value_in
    from wordseam.engines.linear.kernel.matches import (
        COLUMNS,
        FIRST_ROW,
        LONGEST_STRETCH,
        ROWS,
        Matcher,
        match_layout,
    )
    from wordseam.engines.linear.kernel.scorer import in_a_row
    from wordseam.kernel.buffers import zeros
    from wordseam.kernel.characters import BLANK, CLASS, PAD, SCRIPT, STYLE, VOWEL, script_of
    from wordseam.kernel.hashing import LOW_32, Table, extend, mix
    from wordseam.kernel.types import U32, U64, Bool, Int, U32s

# Where each group of atoms starts. Within a group, they are written in the order below.
WORDS_AT = cython.declare(cython.const[Int], 17)
SIDES_AT = cython.declare(cython.const[Int], 23)
SIDE_WIDTH = cython.declare(cython.const[Int], 12)
MATCHES_AT = cython.declare(cython.const[Int], 47)
SIDE_REACH = cython.declare(cython.const[Int], 32)

# A unit is a run of letters, a run of digits, or one other cell; a chunk reaches to whitespace.
# A shape is a sequence of classes without repeats. `text2` and `shape2` cover two units.
SIDE_ATOMS = (
    *("text1", "text2", "text3", "shape1", "shape2", "shape3"),
    *("chunk", "chunk_shape", "size", "vowel", "unit2", "unit3"),
)
GAP_ATOMS = {
    **in_a_row([f"{name}{at:+}" for name in ("char", "class") for at in (-3, -2, -1, 1, 2, 3)]),
    **in_a_row(("bias", "styles", "scripts", "address"), 12),
    **{name: (16, bits) for name, bits in HISTORY_FIELDS.items()},
    # The letters on each side of the mark at the gap. A `form` is their first class and the class
    # beyond them. `marked_known` rates those before with the mark, as the vocabulary has `etc.`.
    **in_a_row(("before", "before_size", "before_form", "after", "after_form"), WORDS_AT),
    **in_a_row(["marked_known"], WORDS_AT + 5),
    # The quick scorer may not use the rest.
    **in_a_row([f"{side}.{name}" for side in ("left", "right") for name in SIDE_ATOMS], SIDES_AT),
    **match_layout(lambda column, back: MATCHES_AT + 3 * column + back),
}


@cython.final
@cython.cclass
class GapDescriber:
    """Gaps must come in order. Neighbouring spaces that are scored share one lexicon search."""

    cells: Cells
    gate: Gate
    words: Table
    chunk: Matcher
    stretch: Matcher
    row: Int
    atoms: U32s
    previous: Int
    history: U32

    def __init__(self, cells: Cells, gate: Gate, words: Table, lexicons: int) -> None:
        self.cells, self.gate, self.words = cells, gate, words
        self.chunk = Matcher(words, 1, cells)
        self.stretch = Matcher(words, lexicons, cells)
        self.atoms = zeros(MATCHES_AT + 3 * 2 * COLUMNS, np.uint32)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def remember(self, is_cut: Bool) -> cython.void:
        self.history = followed_by(self.history, is_cut)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def glance(self, left: Int) -> cython.void:
        """Writes the cheap atoms of the gap after cell `left - 1`; a space there is the gap."""
        right: Int = left + (self.cells.traits[left] & BLANK != 0)
        step: Int
        for step in range(3):
            self.atoms[2 - step] = self.cells.symbols[left - 1 - step]
            self.atoms[3 + step] = self.cells.symbols[right + step]
            self.atoms[8 - step] = 1 + (self.cells.traits[left - 1 - step] & CLASS)
            self.atoms[9 + step] = 1 + (self.cells.traits[right + step] & CLASS)
        before: U32 = self.cells.traits[left - 1]
        after: U32 = self.cells.traits[right]
        self.atoms[12] = 1
        self.atoms[13] = (before & STYLE) << 2 | after & STYLE
        self.atoms[14] = 1 + (script_of(before) << 8 | script_of(after))
        self.atoms[15] = after >> ADDRESS_SHIFT if left == right else 0
        if left == right:
            if left != self.previous + 1:
                self.history = NO_HISTORY
            self.describe_words(left - (before & SCRIPT == 0), right + (after & SCRIPT == 0))
        elif left >= self.stretch.limit:
            self.read_stretch(left)
        self.previous = left
        self.atoms[16] = self.history

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def describe_words(self, mark: Int, beyond: Int) -> cython.void:
        start: Int = mark
        while start > mark - LONGEST_WORD and self.is_spaced_letter(start - 1):
            start -= 1
        key: U64 = 0
        at: Int
        for at in range(start, mark):
            key = extend(key, self.cells.symbols[at])
        self.atoms[WORDS_AT] = key >> 32 | 1
        self.atoms[WORDS_AT + 1] = 1 + min(mark - start, 7)
        self.atoms[WORDS_AT + 2] = self.form(start, start - 1)
        for at in range(mark, beyond):
            key = extend(key, self.cells.symbols[at])
        self.atoms[WORDS_AT + 5] = 1 + value_in(self.words.get(key), SEEN)
        after: U64 = 0
        at = beyond
        while at < beyond + LONGEST_WORD and self.is_spaced_letter(at):
            after = extend(after, self.cells.symbols[at])
            at += 1
        self.atoms[WORDS_AT + 3] = after >> 32 | 1
        self.atoms[WORDS_AT + 4] = self.form(beyond, at) | min(at - beyond, 3) << 13

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_spaced_letter(self, at: Int) -> Bool:
        return not self.cells.traits[at] & UNRULED

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def form(self, first: Int, beyond: Int) -> U32:
        return 1 + (self.cells.traits[first] & CLASS) * 64 + (self.cells.traits[beyond] & CLASS)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def describe(self, left: Int) -> cython.void:
        """Writes the other atoms, after `glance`."""
        is_space: Bool = self.cells.traits[left] & BLANK != 0
        if is_space:
            while self.stretch.origin + self.stretch.ends[self.row - 1] < left:
                self.row += 1
            self.copy_matches(self.stretch, self.row)
        else:
            self.read_chunk(left)
        self.describe_side(left - 1, -1, SIDES_AT)
        self.describe_side(left + is_space, 1, SIDES_AT + SIDE_WIDTH)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def copy_matches(self, matcher: Matcher, row: Int) -> cython.void:
        column: Int
        back: Int
        for column in range(2 * COLUMNS):
            for back in range(3):
                self.atoms[MATCHES_AT + 3 * column + back] = matcher.atoms[
                    column * ROWS + row - back
                ]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def read_chunk(self, gap: Int) -> cython.void:
        first: Int = self.chunk_edge(gap - 1, -1)
        row: Int = self.list_units(self.chunk, first, gap, self.chunk_edge(gap, 1) + 1)
        self.chunk.search(row + 1)
        self.copy_matches(self.chunk, row)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def chunk_edge(self, origin: Int, step: Int) -> Int:
        """The last cell that way. An unspaced script has no chunks to speak of."""
        at: Int = origin
        while (at - origin) * step < LONGEST_WORD and not self.cells.traits[at + step] & BLANK:
            if (at - origin) * step >= 3 and self.cells.traits[at] & OPENED:
                break
            at += step
        return at

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def read_stretch(self, gap: Int) -> cython.void:
        """It lasts while every gap is a space to score, or lies inside a word."""
        first: Int = gap - 1
        while first > gap - LONGEST_WORD and self.continues_unit(first):
            first -= 1
        if not (self.stretch.is_cut_short and gap == self.stretch.limit):
            self.history = NO_HISTORY
        first = self.stretch.first_cell(gap, first)
        last: Int = gap + 2
        while last < first + LONGEST_STRETCH and (
            self.cells.traits[last - 1] & BLANK
            or self.gate.verdict(self.cells, last) in (SPACED, JOIN)
        ):
            last += 1
        self.row = self.list_units(self.stretch, first, gap + 1, last)
        self.stretch.search_stretch(self.row, last == first + LONGEST_STRETCH)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def continues_unit(self, at: Int) -> Bool:
        return is_closed(self.cells.traits[at - 1], self.cells.traits[at])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def list_units(self, matcher: Matcher, first: Int, cut: Int, last: Int) -> Int:
        """Makes units the pieces, with one that starts at `cut`, and returns that one's row."""
        row: Int = FIRST_ROW - 1
        found: Int = FIRST_ROW
        at: Int
        for at in range(first, last):
            if not self.cells.traits[at] & BLANK:
                if at in (first, cut) or not self.continues_unit(at):
                    row += 1
                    matcher.starts[row], matcher.usable[row] = at - first, True
                    found = row if at == cut else found
                matcher.ends[row] = at + 1 - first
        matcher.origin, matcher.count = first, row + 1
        return found

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def describe_side(self, origin: Int, step: Int, first: Int) -> cython.void:
        text: U32 = 1
        unit: U32 = 1
        shape: U32 = 1
        last_class: U32 = PAD
        vowel: U32 = 0
        units: Int = 0
        size: Int = 0
        in_chunk: Bool = True
        at: Int = origin
        traits: U32
        is_end: Bool
        while units < 3 or in_chunk:
            traits = self.cells.traits[at]
            is_end = traits & CLASS == PAD or size == SIDE_REACH
            if in_chunk and (traits & BLANK or is_end):
                in_chunk = False
                self.atoms[first + 6] = text
                self.atoms[first + 7] = shape
            if not is_end:
                unit = (unit * 0x01000193 + self.cells.symbols[at]) & LOW_32
                vowel |= traits & VOWEL
                if traits & CLASS != last_class:
                    last_class = traits & CLASS
                    shape = (shape * 67 + last_class) & LOW_32
                at += step
                size += 1
                if size < SIDE_REACH and is_closed(traits, self.cells.traits[at]):
                    continue
                if traits & SCRIPT:  # An unspaced script has no chunks to speak of.
                    size = SIDE_REACH if units >= 2 and traits & OPENED else size
            text = mix(text, unit)
            if units < 3:
                self.atoms[first + units] = text
                self.atoms[first + 3 + units] = shape
                if units == 0:
                    self.atoms[first + 8] = min(size, 7)
                    self.atoms[first + 9] = 1 + (vowel != 0)
                else:
                    self.atoms[first + 9 + units] = unit
            unit = 1
            last_class = PAD
            units += 1
