"""Decides most gaps by table, and says which scorer gets the rest."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.addresses import ADDRESS_SHIFT
    from wordseam.engines.linear.kernel.cells import OPENED, UNRULED, Alphabet, Cells, alphabet_for
    from wordseam.kernel.buffers import flat
    from wordseam.kernel.characters import (
        BLANK,
        CLASS,
        DIGIT,
        LOWER,
        SCRIPT,
        STYLE,
        WIDE_STYLE,
        script_of,
    )
    from wordseam.kernel.hashing import LOW_32, Table, extend, mix
    from wordseam.kernel.types import U32, Bool, I32s, Int, U8s, U16s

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

FILTER_BITS = cython.declare(cython.const[U32], 14)

# For each byte: the places of its set bits, from the highest, and how many there are.
BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1)
SET_BITS = cython.declare(U16s, flat(np.argsort(1 - BITS, kind="stable"), np.uint16))
BIT_COUNTS = cython.declare(U8s, flat(BITS.sum(axis=1), np.uint8))


@cython.final
@cython.cclass
class Gate:
    opened: U8s
    """By context: whether every gap is scored, and not only the exceptions."""
    alphabet: Alphabet
    filter: U8s
    """Rules out most keys faster than `exceptions` can."""
    exceptions: Table
    settled: Table
    in_address: U8s
    has_open_spaces: Bool
    has_space_exceptions: Bool
    """Few models have either, and knowing that spares two look-ups for each token."""

    def __init__(
        self, opened: Any, exceptions: Any, joins: Any, cuts: Any, in_address: Any
    ) -> None:
        self.opened = flat(np.reshape(opened, CONTEXTS), np.uint8)
        self.has_open_spaces = bool(np.any(self.opened[256:]))
        self.has_space_exceptions = bool(np.any(np.asarray(exceptions) >> 31))
        self.alphabet = alphabet_for(bytes(np.asarray(self.opened)[:256] > 0))
        self.in_address = flat(np.reshape(in_address, 4) % 3, np.uint8)
        hits = np.zeros(1 << FILTER_BITS, np.uint8)
        hits[[0, *[filter_place(key) for key in np.asarray(exceptions).tolist()]]] = 1
        self.filter = flat(hits, np.uint8)
        self.exceptions = Table([extend(0, key) for key in map(int, exceptions)], 1)
        self.settled = Table(
            [extend(0, key) for key in map(int, (*joins, *cuts))],
            [JOIN] * len(joins) + [CUT] * len(cuts),
            spare=2 * (len(joins) + len(cuts)),
        )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_exception(self, key: U32) -> Bool:
        return self.filter[filter_place(key)] and self.exceptions.get(extend(0, key)) != 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def verdict(self, cells: Cells, at: Int) -> U32:
        """Judges the gap after cell `at - 1`, which is not blank."""
        if (
            cells.traits[at - 1] & cells.traits[at] & OPENED
            and not cells.traits[at] >> ADDRESS_SHIFT
        ):
            return UNSPACED
        if not cells.traits[at] & BLANK:
            return self.touching_verdict(cells, at)
        is_scored: Bool = (self.has_open_spaces and self.opened[context_of(cells, at)]) or (
            self.has_space_exceptions and self.is_exception(spelling_key(cells, at, at + 1))
        )
        return SPACED if is_scored and not cells.traits[at + 1] & BLANK else CUT

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def touching_verdict(self, cells: Cells, at: Int) -> U32:
        left: U32 = cells.traits[at - 1]
        right: U32 = cells.traits[at]
        if is_closed(left, right):
            if not self.is_exception(spelling_key(cells, at, at)):
                return JOIN
            return self.in_address[right >> ADDRESS_SHIFT] or MIXED
        if self.in_address[right >> ADDRESS_SHIFT]:
            return self.in_address[right >> ADDRESS_SHIFT]
        if is_unspaced(left, right):
            return UNSPACED
        settled: U32 = self.settled.get(extend(0, class_key(cells, at))) % 3
        return settled if settled and not self.is_exception(spelling_key(cells, at, at)) else MIXED

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def shortlist(
        self, cells: Cells, first: Int, last: Int, places: U16s, found: I32s, listed: Int
    ) -> Int:
        """Adds the gaps that are not plainly joined to a list, without a branch to mispredict.

        The first loop, which the C compiler can vectorise, gives each a place in the filter. The
        filter holds place 0, and never place 1.
        """
        at: Int
        left: U32
        right: U32
        place: U32
        for at in range(first, last):
            left, right = cells.traits[at - 1], cells.traits[at]
            place = filter_place(spelling_key(cells, at, at))
            place = 0 if (left ^ right) & SCRIPT | right & UNRULED else place
            places[at] = 1 if left & BLANK else place
        for at in range(last, last + 8):
            places[at] = 1
        count: Int = listed
        block: Int
        hits: Int
        step: Int
        for block in range((last - first + 7) // 8):
            at = first + 8 * block
            hits = 0
            for step in range(8):
                hits = 2 * hits + self.filter[places[at + step]]
            for step in range(8):
                found[count + step] = at + SET_BITS[8 * hits + step]
            count += BIT_COUNTS[hits]
        return count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def filter_place(key: U32) -> U32:
    key = (key + (key << 5)) & LOW_32
    return (key ^ key >> 11 ^ key >> 19) & ((1 << FILTER_BITS) - 1) | 2


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_closed(left: U32, right: U32) -> Bool:
    """Whether the two cells are letters of one script that is rarely cut."""
    return (left ^ right) & SCRIPT | right & UNRULED == 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_unspaced(left: U32, right: U32) -> Bool:
    return (left | right) & OPENED != 0 and left & SCRIPT != 0 and right & SCRIPT != 0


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
    """A hash of the two cells before `left` and the two from `right`; bit 31 marks a space."""
    key: U32 = roll(roll(cells.symbols[left - 2], cells.symbols[left - 1]), cells.symbols[right])
    return roll(key, cells.symbols[right + 1]) & 0x7FFFFFFF | (right - left) << 31


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def roll(key: U32, symbol: U32) -> U32:
    return (key << 8 ^ symbol) & LOW_32


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def class_key(cells: Cells, at: Int) -> U32:
    """A hash of two classes each way, the adjacent marks, and whether a long word precedes."""
    key: U32 = (cells.traits[at - 2] & CLASS) << 8 | cells.traits[at + 1] & CLASS
    key |= (
        (cells.traits[at - 3] & CLASS == LOWER)
        & (cells.traits[at - 4] & CLASS == LOWER)
        & (cells.traits[at - 5] & SCRIPT != 0)
    ) << 16
    left: U32 = kind_of(cells.traits[at - 1])
    right: U32 = kind_of(cells.traits[at])
    marks: U32 = mix(
        cells.symbols[at - 1] * (left & CLASS > DIGIT), cells.symbols[at] * (right & CLASS > DIGIT)
    )
    return mix(mix(key, left << 16 | right), marks)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def kind_of(traits: U32) -> U32:
    """Curly quotes count as straight ones, which is how most corpora have them."""
    return traits & (CLASS | SCRIPT) | WIDE_STYLE * (traits & STYLE == WIDE_STYLE)
