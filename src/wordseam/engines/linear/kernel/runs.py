"""The atoms of the gaps in a run of letters that is written without spaces.

Every gap there is scored, so they are described a stretch at a time, in columns.
"""

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.cells import OPENED, Cells
    from wordseam.engines.linear.kernel.gate import is_closed
    from wordseam.engines.linear.kernel.history import HISTORY_FIELDS, NO_HISTORY, followed_by
    from wordseam.engines.linear.kernel.matches import (
        FIRST_ROW,
        LEAD,
        LONGEST_STRETCH,
        PRESENT,
        ROWS,
        Matcher,
        match_layout,
    )
    from wordseam.engines.linear.kernel.scorer import Cascade
    from wordseam.kernel.buffers import zeros
    from wordseam.kernel.characters import CLASS, SCRIPT
    from wordseam.kernel.hashing import LOW_32, Table
    from wordseam.kernel.types import U32, Bool, Int, Ints

# The matcher's spare columns.
SYMBOLS_AT = cython.declare(cython.const[Int], 12 * 296)
TRAITS_AT = cython.declare(cython.const[Int], 13 * 296)
# Only the full scorer may use these, since they are written gap by gap.
LATE_AT = cython.declare(cython.const[Int], 14 * 296)
RUN_ATOMS = {
    **match_layout(lambda column, back: column * ROWS - back),
    **{
        f"{name}{at + (at >= 0):+}": (column + at, bits)
        for name, column, bits in (
            ("char", SYMBOLS_AT, LOW_32),
            ("class", TRAITS_AT, PRESENT | CLASS),
            ("script", TRAITS_AT, PRESENT | SCRIPT),
        )
        for at in range(-3, 3)
    },
    **{name: (LATE_AT, bits) for name, bits in HISTORY_FIELDS.items()},
    "repeats": (LATE_AT, 7 << 8),
    "bias": (TRAITS_AT, PRESENT),
}
# A stretch ends after this many cells of other kinds.
LONGEST_PAUSE = cython.declare(cython.const[Int], 12)


@cython.final
@cython.cclass
class RunScorer:
    """Gaps must come in order."""

    cells: Cells
    cascade: Cascade
    matcher: Matcher
    quick_scores: Ints
    previous: Int
    history: U32

    def __init__(self, cells: Cells, words: Table, lexicons: int, cascade: Cascade) -> None:
        self.cells, self.cascade = cells, cascade
        self.matcher = Matcher(words, lexicons, cells)
        self.quick_scores = zeros(ROWS, np.intp)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_cut(self, at: Int) -> Bool:
        row: Int = self.reach(at)
        score: Int = self.quick_scores[row]
        if not self.cascade.is_sure(score):
            score = self.full_score(row)
        self.remember(score > 0)
        return score > 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def full_score(self, row: Int) -> Int:
        self.describe(row)
        return self.cascade.full.score(self.matcher.atoms, row)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def reach(self, at: Int) -> Int:
        """Moves on to the gap before this cell, and returns its row."""
        if at >= self.matcher.limit:
            self.read_stretch(at)
        if at != self.previous + 1:
            self.history = NO_HISTORY
        self.previous = at
        return at - self.matcher.origin + FIRST_ROW

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def remember(self, is_cut: Bool) -> cython.void:
        self.history = followed_by(self.history, is_cut)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def describe(self, row: Int) -> cython.void:
        at: Int = SYMBOLS_AT + row
        repeats: U32 = (
            (self.matcher.atoms[at - 1] == self.matcher.atoms[at])
            + 2 * (self.matcher.atoms[at - 2] == self.matcher.atoms[at])
            + 4 * (self.matcher.atoms[at - 1] == self.matcher.atoms[at + 1])
        )
        self.matcher.atoms[LATE_AT + row] = self.history | repeats << 8

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def read_stretch(self, gap: Int) -> cython.void:
        """Each cell is a piece, and words hold only letters and digits."""
        first: Int = gap - 1
        while first > gap - LEAD and is_closed(
            self.cells.traits[first - 1], self.cells.traits[first]
        ):
            first -= 1
        first = self.matcher.first_cell(gap, first)
        most: Int = min(LONGEST_STRETCH, self.cells.count - 2 - first)
        size: Int = 0
        pause: Int = 0
        traits: U32
        while size < most and (pause < LONGEST_PAUSE or first + size <= gap):
            traits = self.cells.traits[first + size]
            pause = (pause + 1) * (traits & OPENED == 0)
            self.matcher.usable[FIRST_ROW + size] = traits & SCRIPT != 0
            self.matcher.starts[FIRST_ROW + size] = size
            size += 1
            self.matcher.ends[FIRST_ROW + size - 1] = size
        at: Int
        for at in range(-2, size + 2):
            self.matcher.atoms[SYMBOLS_AT + FIRST_ROW + at] = self.cells.symbols[first + at]
            self.matcher.atoms[TRAITS_AT + FIRST_ROW + at] = self.cells.traits[first + at] | PRESENT
        self.matcher.origin, self.matcher.count = first, FIRST_ROW + size
        row: Int = FIRST_ROW + gap - first
        end: Int = self.matcher.search_stretch(row, size == LONGEST_STRETCH)
        self.cascade.quick.score_rows(self.matcher.atoms, row, end, self.quick_scores)
