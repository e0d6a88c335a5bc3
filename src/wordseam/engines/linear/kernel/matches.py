"""Which words of a lexicon end at, start at or span each gap of a stretch of cells."""

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.cells import Cells
    from wordseam.engines.linear.kernel.gate import Gate
    from wordseam.engines.linear.kernel.lexicon import IS_PREFIX, LONGEST_WORD
    from wordseam.kernel.buffers import zeros
    from wordseam.kernel.characters import BLANK, CLASS, PAD
    from wordseam.kernel.hashing import Table, extend
    from wordseam.kernel.types import U32, U64, Bool, I32s, Int, U32s

LONGEST_STRETCH = cython.declare(cython.const[Int], 256)

# Lengths count the places where a word could be cut: syllables in Vietnamese, characters in Thai.
# `end`, `start` and `span` are the length of the longest such word, `rank` and `tag` describe it,
# and `sizes` has a bit for each length found. `end1` is the entry of length 1 that ends here.
# `path` says whether the likeliest run of entries cuts here, and `path_sizes` how far off it does.
MATCH_ATOMS = (
    *("end", "end_sizes", "end_rank", "end_tag", "end1", "end2"),
    *("start", "start_sizes", "start_rank", "start_tag", "start1", "start2"),
    *("span", "span_sizes", "span_rank", "span_tag", "path", "path_sizes"),
)
MATCH_WIDTH = cython.declare(cython.const[Int], 18)
STARTS_AT = cython.declare(cython.const[Int], 6)
SPANS_AT = cython.declare(cython.const[Int], 12)
PATH_AT = cython.declare(cython.const[Int], 16)

# A path pays this much for a word, less for a common one and more for an unknown piece.
WORD_COST = cython.declare(cython.const[Int], 12)
UNKNOWN_COST = cython.declare(cython.const[Int], 13)


@cython.final
@cython.cclass
class Matcher:
    table: Table
    cells: Cells
    gate: Gate
    first: Int
    gap: Int
    """The first gap to decide, which may lie inside a run of letters."""
    last: Int
    rows: U32s
    costs: I32s
    steps: I32s
    """How many cells the last word of the cheapest path to each place has."""

    def __init__(self, table: Table, cells: Cells, gate: Gate) -> None:
        self.table = table
        self.cells = cells
        self.gate = gate
        self.first = self.gap = self.last = 0
        places = LONGEST_STRETCH + 2 * LONGEST_WORD
        self.rows = zeros(places * MATCH_WIDTH, np.uint32)
        self.costs = zeros(places, np.int32)
        self.steps = zeros(places, np.int32)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def search(self, first: Int, gap: Int, last: Int) -> cython.void:
        """Looks up every word that starts in these cells, the last included."""
        self.first, self.gap, self.last = first, gap, last
        at: Int
        # Rows before the gap are written to, but never read.
        for at in range(self.row(gap), self.row(last + 1)):
            self.rows[at] = 0
        for at in range(last - first + 1):
            self.costs[at] = at and 1 << 20
        start: Int = first
        for at in range(first, last + 1):
            if at in (first, last) or self.can_cut(at):
                if at > first:
                    self.relax(start, at, 0 if self.cells.traits[start] & BLANK else UNKNOWN_COST)
                start = at
                if not self.cells.traits[at] & BLANK:
                    self.match_from(at)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def trace_path(self) -> cython.void:
        end: Int = self.last
        start: Int
        at: Int
        size: U32
        before: U32
        while end > self.first:
            start = end - self.steps[end - self.first]
            if not self.cells.traits[start] & BLANK:
                size = before = 0
                for at in range(start + 1, end + 1):
                    size += self.ends_piece(at)
                self.rows[self.row(end) + PATH_AT] = 1
                self.rows[self.row(end) + PATH_AT + 1] |= min(size, 5) * 8
                at = start - (start > self.first and self.cells.traits[start - 1] & BLANK != 0)
                self.rows[self.row(at) + PATH_AT + 1] |= min(size, 5)
                for at in range(start + 1, end):
                    if self.ends_piece(at):
                        before += 1
                        self.rows[self.row(at) + PATH_AT + 1] = (
                            64 + min(before, 5) * 8 + min(size - before, 5)
                        )
            end = start

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def describe(self, left: Int, right: Int, atoms: U32s, first: Int) -> cython.void:
        """Writes the atoms of the gap that ends a word at `left` and starts one at `right`."""
        at: Int
        for at in range(MATCH_WIDTH):
            atoms[first + at] = 1 + self.rows[self.row(left) + at]
        for at in range(STARTS_AT, SPANS_AT):
            atoms[first + at] = 1 + self.rows[self.row(right) + at]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def match_from(self, start: Int) -> cython.void:
        key: U64 = 0
        size: U32 = 0
        end: Int = start
        value: U32 = IS_PREFIX
        while value & IS_PREFIX and end < start + LONGEST_WORD:
            if self.cells.traits[end] & CLASS == PAD:
                return
            key = extend(key, self.cells.symbols[end])
            end += 1
            if self.ends_piece(end):
                size += 1
                value = self.table.get(key)
                if value > IS_PREFIX:
                    self.record(start, end, size, value >> 1)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def record(self, start: Int, end: Int, size: U32, value: U32) -> cython.void:
        capped: U32 = min(size, 6)
        self.note(self.row(start) + STARTS_AT, capped, 1 << capped, value)
        if size <= 2:
            self.rows[self.row(start) + STARTS_AT + 3 + size] = value
        if end <= self.last:
            self.note(self.row(end), capped, 1 << capped, value)
            if size <= 2:
                self.rows[self.row(end) + 3 + size] = value
            self.relax(start, end, WORD_COST - min(value & 15, 8))
        before: U32 = 0
        at: Int
        for at in range(start + 1, min(end, self.last + 1) if end > self.gap else 0):
            if self.ends_piece(at):
                before += 1
                self.note(
                    self.row(at) + SPANS_AT,
                    capped * 8 + min(before, 5),
                    1 << (min(before, 3) * 4 + min(size - before, 3)),
                    value,
                )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def note(self, at: Int, size: U32, bit: U32, value: U32) -> cython.void:
        self.rows[at + 1] |= bit
        if size > self.rows[at]:
            self.rows[at] = size
            self.rows[at + 2] = value & 15
            self.rows[at + 3] = value >> 4

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def relax(self, start: Int, end: Int, cost: Int) -> cython.void:
        if self.costs[start - self.first] + cost < self.costs[end - self.first]:
            self.costs[end - self.first] = self.costs[start - self.first] + cost
            self.steps[end - self.first] = end - start

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def can_cut(self, at: Int) -> Bool:
        return at == self.gap or not self.gate.is_closed(
            self.cells.traits[at - 1], self.cells.traits[at]
        )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def ends_piece(self, at: Int) -> Bool:
        return self.can_cut(at) and not self.cells.traits[at - 1] & BLANK

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def row(self, at: Int) -> Int:
        return (at - self.first) * MATCH_WIDTH
