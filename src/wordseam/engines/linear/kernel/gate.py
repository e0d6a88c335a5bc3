"""Decides most gaps by table, and says which scorer gets the rest."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.addresses import ADDRESS_SHIFT
    from wordseam.engines.linear.kernel.cells import Cells
    from wordseam.kernel.buffers import flat
    from wordseam.kernel.characters import BLANK, CLASS, DIGIT, LOWER, SCRIPT, STYLE, script_of
    from wordseam.kernel.hashing import LOW_32, Table, extend, mix
    from wordseam.kernel.types import U32, Bool, I32s, Int, U8s, U32s

# Verdicts. From MIXED up they name a scorer.
JOIN = cython.declare(cython.const[U32], 1)
CUT = cython.declare(cython.const[U32], 2)
MIXED = cython.declare(cython.const[U32], 3)
UNSPACED = cython.declare(cython.const[U32], 4)
SPACED = cython.declare(cython.const[U32], 5)

# A gap's context is the script of the letters around it, 256 up for the two classes around a
# space, and 0 for anything else.
CONTEXTS = cython.declare(cython.const[Int], 256 + 64 * 64)
# C constants are not visible from Python, so these pass them on.
VERDICTS = (JOIN, CUT, MIXED, UNSPACED, SPACED)
GAP_CONTEXTS = CONTEXTS
SPACE_AMONG_DIGITS = 256 + DIGIT * 64 + DIGIT

FILTER_BITS = cython.declare(cython.const[U32], 15)


@cython.final
@cython.cclass
class Gate:
    opened: U8s
    """By context: whether every gap is scored, and not only the exceptions."""
    unruled: U8s
    """By script: the same, and true also for what is not a letter."""
    filter: U8s
    """Rules out most keys faster than `exceptions` can."""
    exceptions: Table
    settled: Table
    in_address: U8s

    def __init__(
        self, opened: Any, exceptions: Any, joins: Any, cuts: Any, in_address: Any
    ) -> None:
        self.opened = flat(np.reshape(opened, CONTEXTS), np.uint8)
        self.unruled = flat(np.append(True, np.asarray(opened)[1:256] > 0), np.uint8)
        self.in_address = flat(np.reshape(in_address, 4) % 3, np.uint8)
        hits = np.zeros(1 << FILTER_BITS, np.uint8)
        hits[np.asarray(exceptions, np.uint32) >> (32 - FILTER_BITS)] = 1
        self.filter = flat(hits, np.uint8)
        self.exceptions = Table([extend(0, key) for key in map(int, exceptions)], 1)
        self.settled = Table(
            [extend(0, key) for key in map(int, (*joins, *cuts))],
            [JOIN] * len(joins) + [CUT] * len(cuts),
        )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_closed(self, left: U32, right: U32) -> Bool:
        """Whether the two cells are letters of one script that is rarely cut."""
        return (left ^ right) & SCRIPT == 0 and not self.unruled[script_of(right)]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_exception(self, key: U32) -> Bool:
        return self.filter[key >> (32 - FILTER_BITS)] and self.exceptions.get(extend(0, key)) != 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def verdict(self, cells: Cells, at: Int) -> U32:
        """Judges the gap after cell `at - 1`, which is not blank."""
        if not cells.traits[at] & BLANK:
            return self.touching_verdict(cells, at)
        if cells.traits[at + 1] & BLANK:
            return CUT
        if self.opened[context_of(cells, at)]:
            return SPACED
        return SPACED if self.is_exception(spelling_key(cells, at, at + 1)) else CUT

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def touching_verdict(self, cells: Cells, at: Int) -> U32:
        left: U32 = cells.traits[at - 1]
        right: U32 = cells.traits[at]
        if self.is_closed(left, right):
            if not self.is_exception(spelling_key(cells, at, at)):
                return JOIN
            return self.in_address[right >> ADDRESS_SHIFT] or MIXED
        if self.in_address[right >> ADDRESS_SHIFT]:
            return self.in_address[right >> ADDRESS_SHIFT]
        if self.is_unspaced(left, right):
            return UNSPACED
        settled: U32 = self.settled.get(extend(0, class_key(cells, at))) % 3
        return settled if settled and not self.is_exception(spelling_key(cells, at, at)) else MIXED

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def shortlist(self, cells: Cells, first: Int, last: Int, found: I32s) -> Int:
        """Lists the gaps that are not plainly joined. It has no branch to mispredict."""
        traits: U32s = cells.traits
        symbols: U32s = cells.symbols
        unruled: U8s = self.unruled
        hits: U8s = self.filter
        count: Int = 0
        left: U32 = traits[first - 1]
        key: U32 = roll(roll(symbols[first - 2], symbols[first - 1]), symbols[first])
        right: U32
        at: Int
        for at in range(first, last):
            right = traits[at]
            key = roll(key, symbols[at + 1])
            found[count] = at
            count += (left & BLANK == 0) & (
                ((left ^ right) & SCRIPT != 0)
                | unruled[script_of(right)]
                | hits[scatter(key) >> (32 - FILTER_BITS)]
            )
            left = right
        return count

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_unspaced(self, left: U32, right: U32) -> Bool:
        return (
            left & SCRIPT != 0
            and right & SCRIPT != 0
            and (self.opened[script_of(left)] or self.opened[script_of(right)])
        )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def context_of(cells: Cells, at: Int) -> Int:
    left: U32 = cells.traits[at - 1]
    right: U32 = cells.traits[at]
    if right & BLANK:
        return 256 + (left & CLASS) * 64 + (cells.traits[at + 1] & CLASS)
    return script_of(left) if (left ^ right) & SCRIPT == 0 else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def spelling_key(cells: Cells, left: Int, right: Int) -> U32:
    """A hash of the two cells before `left` and the two from `right`."""
    key: U32 = roll(roll(cells.symbols[left - 2], cells.symbols[left - 1]), cells.symbols[right])
    return scatter(roll(key, cells.symbols[right + 1]) ^ (right - left) << 31)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def roll(key: U32, symbol: U32) -> U32:
    """Shifts a symbol in. Four steps later it has left no trace."""
    return (key << 8 ^ symbol) & LOW_32


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def scatter(key: U32) -> U32:
    return (key * 0x61C88647) & LOW_32


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def class_key(cells: Cells, at: Int) -> U32:
    """A hash of two classes each way, the adjacent marks, and whether a long word precedes."""
    key: U32 = (cells.traits[at - 2] & CLASS) << 8 | cells.traits[at + 1] & CLASS
    if cells.traits[at - 3] & CLASS == LOWER and cells.traits[at - 4] & CLASS == LOWER:
        key |= (cells.traits[at - 5] & SCRIPT != 0) << 16
    side: Int
    for side in range(at - 1, at + 1):
        key = mix(key, cells.traits[side] & (CLASS | STYLE | SCRIPT))
        if cells.traits[side] & CLASS > DIGIT:
            key = mix(key, cells.symbols[side])
    return key
