"""Which words of the lexicons end at, start at or span each gap of a stretch of cells.

A stretch is cut into *pieces*, at which words start and end: syllables in Vietnamese, characters in
Thai. Results lie in columns, with a row for the gap before each piece.
"""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.cells import Cells
    from wordseam.engines.linear.kernel.lexicon import LONGEST_WORD, follower, value_in
    from wordseam.kernel.buffers import zeros
    from wordseam.kernel.hashing import Table, extend
    from wordseam.kernel.types import U32, U64, Bool, I16s, I32s, Int, U32s, U64s

LONGEST_STRETCH = cython.declare(cython.const[Int], 280)
# How far before its first gap a stretch may start.
LEAD = cython.declare(cython.const[Int], 96)
FIRST_ROW = cython.declare(cython.const[Int], 4)
ROWS = cython.declare(cython.const[Int], 296)

# Each lexicon's columns. ONE and TWO hold the entries of that length which start at the row.
END = cython.declare(cython.const[Int], 0)
START = cython.declare(cython.const[Int], 1)
SPAN = cython.declare(cython.const[Int], 2)
PATH = cython.declare(cython.const[Int], 3)
ONE = cython.declare(cython.const[Int], 4)
TWO = cython.declare(cython.const[Int], 5)
COLUMNS = cython.declare(cython.const[Int], 6)
# For the owner's atoms.
SPARE_COLUMNS = cython.declare(cython.const[Int], 3)
# Keeps an atom from being 0, which would make its features absent.
PRESENT = cython.declare(cython.const[U32], 1 << 31)
LONGEST_MATCH = cython.declare(cython.const[U32], (1 << 22) - 1)

# A path pays this much for a word, less for a common one and more for an unknown piece.
WORD_COST = cython.declare(cython.const[Int], 12)
UNKNOWN_COST = cython.declare(cython.const[Int], 13)
IMPOSSIBLE = cython.declare(cython.const[Int], 1 << 14)


def match_layout(place: Any) -> Any:
    """The atoms, given the `place(column, rows_back)` of each column.

    `end`, `start` and `span` are the length of the longest such word, `rank` and `tag` describe it,
    `word` is all three, and `sizes` has a bit for each length found. `end1` is the entry of length
    1 that ends here.
    `path` says whether the likeliest run of entries cuts here, and `path_sizes` how far off.
    """
    fields = {"path": (PATH, 0, 1), "path_sizes": (PATH, 0, 0xFE)}
    fields |= {"end1": (ONE, 1, 0xFFFF), "end2": (TWO, 2, 0xFFFF)}
    fields |= {"start1": (ONE, 0, 0xFFFF), "start2": (TWO, 0, 0xFFFF)}
    parts = {"": 63 << 16, "_sizes": 511 << 22, "_rank": 15, "_tag": 0xFFF0}
    parts["_word"] = LONGEST_MATCH
    for name, column in (("end", END), ("start", START), ("span", SPAN)):
        fields |= {name + part: (column, 0, bits) for part, bits in parts.items()}
    return {
        f"{lexicon}.{name}": (place(number * COLUMNS + column, back), bits | PRESENT)
        for number, lexicon in enumerate(("seen", "listed"))
        for name, (column, back, bits) in fields.items()
    }


@cython.final
@cython.cclass
class Matcher:
    """Its owner lists the pieces. It then works a word length at a time, with few branches."""

    table: Table
    lexicons: Int
    cells: Cells
    origin: Int
    """The cell from which `starts` and `ends` count."""
    starts: I32s
    ends: I32s
    usable: I32s
    """Whether a word may hold the piece."""
    count: Int
    """The row after the last piece."""
    atoms: U32s
    limit: Int
    """The first gap that the stretch does not decide, as a cell."""
    resume: Int
    """Where the stretch for that gap must start, if this one was cut short."""
    is_cut_short: Bool

    alive: I32s
    keys: U64s
    entries: U32s
    hits: I32s
    longest: Int
    costs: I16s
    totals: I32s

    def __init__(self, table: Table, lexicons: int, cells: Cells) -> None:
        self.table, self.lexicons, self.cells = table, lexicons, cells
        self.origin = self.limit = self.resume = self.is_cut_short = 0
        self.starts = zeros(ROWS, np.int32)
        self.ends = zeros(ROWS, np.int32)
        self.usable = zeros(ROWS, np.int32)
        self.atoms = zeros((2 * COLUMNS + SPARE_COLUMNS) * ROWS, np.uint32)
        self.alive = zeros(ROWS, np.int32)
        self.keys = zeros(ROWS, np.uint64)
        self.entries = zeros(ROWS, np.uint32)
        self.hits = zeros(ROWS, np.int32)
        self.costs = zeros(2 * (LONGEST_WORD + 1) * ROWS, np.int16)
        self.totals = zeros(ROWS, np.int32)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def slide(self, dropped: Int) -> cython.void:
        self.origin -= dropped
        self.limit -= dropped
        self.resume -= dropped

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def search(self, last_start: Int) -> cython.void:
        """Looks up every word that starts in a row before `last_start`."""
        column: Int
        row: Int
        for column in range(self.lexicons * COLUMNS):
            for row in range(column * ROWS, column * ROWS + self.count + 1):
                self.atoms[row] = PRESENT
        self.usable[self.count] = False
        alive: Int = 0
        for row in range(FIRST_ROW, last_start):
            self.alive[alive], self.keys[alive] = row, 0
            alive += self.usable[row]
        size: Int = 0
        lexicon: Int
        while size < 3 or (alive and size < LONGEST_WORD):
            size += 1
            self.look_up(alive, size)
            for lexicon in range(self.lexicons):
                self.record(alive, size, lexicon)
            alive = self.survivors(alive, size)
        self.longest = size

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def look_up(self, alive: Int, size: Int) -> cython.void:
        number: Int
        last: Int
        at: Int
        key: U64
        for number in range(alive):
            last = self.alive[number] + size - 1
            key = self.keys[number]
            for at in range(
                self.ends[last - 1] if size > 1 else self.starts[last], self.ends[last]
            ):
                key = extend(key, self.cells.symbols[self.origin + at])
            self.keys[number] = key
        # A loop of its own keeps many cache misses in flight.
        for number in range(alive):
            self.entries[number] = self.table.touch(self.keys[number])
        for number in range(alive):
            self.entries[number] = self.table.get(self.keys[number])

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def survivors(self, alive: Int, size: Int) -> Int:
        kept: Int = 0
        number: Int
        row: Int
        for number in range(alive):
            row = self.alive[number]
            self.alive[kept], self.keys[kept] = row, self.keys[number]
            following: U32 = self.cells.symbols[self.origin + self.ends[row + size - 1]]
            kept += (self.entries[number] & follower(following) != 0) & self.usable[row + size]
        return kept

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def record(self, alive: Int, size: Int, lexicon: Int) -> cython.void:
        hits: Int = 0
        number: Int
        for number in range(alive):
            self.hits[hits] = number
            hits += value_in(self.entries[number], lexicon) != 0
        costs: Int = (lexicon * (LONGEST_WORD + 1) + size) * ROWS
        row: Int
        for row in range(costs, costs + self.count + 1):
            self.costs[row] = UNKNOWN_COST if size == 1 else IMPOSSIBLE
        columns: Int = lexicon * COLUMNS * ROWS
        capped: U32 = min(size, 6)
        value: U32
        for number in range(hits):
            row = self.alive[self.hits[number]]
            value = value_in(self.entries[self.hits[number]], lexicon)
            self.costs[costs + row + size] = WORD_COST - min(value & 15, 8)
            self.note(columns + START * ROWS + row, capped << 16 | value, capped)
            self.note(columns + END * ROWS + row + size, capped << 16 | value, capped)
            if size <= 2:
                self.atoms[columns + (ONE + size - 1) * ROWS + row] = PRESENT | value
        before: Int
        for before in range(1, size if hits else 0):
            for number in range(hits):
                self.note(
                    columns + SPAN * ROWS + self.alive[self.hits[number]] + before,
                    (capped * 8 + min(before, 5)) << 16
                    | value_in(self.entries[self.hits[number]], lexicon),
                    min(before, 3) * 3 + min(size - before, 3) - 4,
                )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def note(self, at: Int, match: U32, size_bit: U32) -> cython.void:
        known: U32 = self.atoms[at]
        self.atoms[at] = max(known, known & ~LONGEST_MATCH | match) | 1 << 22 + size_bit

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def search_stretch(self, gap_row: Int, is_cut_short: Bool) -> Int:
        """Also finds the paths. Returns the first row that it leaves to the next stretch.

        A stretch that is cut short gives up at a gap that no word spans, and the next starts at
        such a gap. Every path passes through both, so where the cut falls changes nothing.
        """
        self.search(self.count)
        end: Int = self.count
        self.is_cut_short = is_cut_short
        if is_cut_short:
            while end > gap_row + 1 and (
                self.ends[end - 1] + LONGEST_WORD > self.ends[self.count - 1]
            ):
                end -= 1
            end = self.unspanned(end, gap_row + 1)
            self.resume = self.origin + self.starts[self.unspanned(end - 1, FIRST_ROW)]
        self.limit = self.origin + self.ends[end - 1]
        lexicon: Int
        for lexicon in range(self.lexicons):
            self.find_path(end, lexicon)
            self.trace_path(end, lexicon)
        return end

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def first_cell(self, gap: Int, otherwise: Int) -> Int:
        """Where the stretch for this gap starts."""
        return max(
            self.resume if self.is_cut_short and gap == self.limit else otherwise, gap - LEAD
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def unspanned(self, row: Int, lowest: Int) -> Int:
        at: Int = row
        while (
            at > lowest
            and self.ends[row - 1] - self.ends[at - 1] < LEAD - LONGEST_WORD
            and (self.atoms[SPAN * ROWS + at] | self.atoms[(COLUMNS + SPAN) * ROWS + at]) != PRESENT
        ):
            at -= 1
        return at

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def find_path(self, end: Int, lexicon: Int) -> cython.void:
        """A total is 32 times the cheapest cost to the row, plus 31 less its last word's size."""
        costs: Int = lexicon * (LONGEST_WORD + 1) * ROWS
        one_back: Int = 0
        two_back: Int = 0
        three_back: Int = 0
        best: Int
        row: Int
        size: Int
        self.totals[FIRST_ROW] = 0
        for row in range(FIRST_ROW + 1, end + 1):
            best = min(
                two_back + self.costs[costs + 2 * ROWS + row] * 32 + 29,
                three_back + self.costs[costs + 3 * ROWS + row] * 32 + 28,
            )
            if self.atoms[(lexicon * COLUMNS + END) * ROWS + row] >> 16 & 7 > 3:
                for size in range(4, min(self.longest, row - FIRST_ROW) + 1):
                    best = min(
                        best,
                        (self.totals[row - size] | 31)
                        + self.costs[costs + size * ROWS + row] * 32
                        - size,
                    )
            best = min(best, one_back + self.costs[costs + ROWS + row] * 32 + 30)
            self.totals[row] = best
            three_back, two_back, one_back = two_back, one_back, best & ~31

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def trace_path(self, end: Int, lexicon: Int) -> cython.void:
        size: Int = 0
        before: Int = 0
        after: Int
        is_edge: Int
        row: Int
        for row in range(end, FIRST_ROW, -1):
            is_edge = before == 0
            after = size - before
            before += (31 - (self.totals[row] & 31)) * is_edge
            size += (before - size) * is_edge
            self.atoms[(lexicon * COLUMNS + PATH) * ROWS + row] = (
                PRESENT | is_edge * 129 | min(before, 5) << 4 | min(after, 5) << 1
            )
            before -= 1
