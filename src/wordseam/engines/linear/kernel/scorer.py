"""Features and their weights.

Each stage describes a decision by named *atoms*, such as the character to the left. A feature is a
template of up to four atoms, hashed to a weight. `Scorer.slot` is the only place where that
happens, for training and for prediction alike.
"""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.kernel.buffers import flat
    from wordseam.kernel.hashing import LOW_32, LOW_64
    from wordseam.kernel.types import U64, Bool, I16s, I32Pointer, I32s, Int, Ints, U32s, U64s

ARITY = cython.declare(cython.const[Int], 4)
# The size of each `found`, which Cython needs as a literal.
MOST_TEMPLATES = cython.declare(cython.const[Int], 1000)

Layout = Mapping[str, tuple[int, int]]
"""Where each atom lies: its distance from the decision's row in a buffer, and its bits there."""


def in_a_row(names: Sequence[str], first: int = 0) -> Any:
    return {name: (at, LOW_32) for at, name in enumerate(names, first)}


@cython.final
@cython.cclass
class Scorer:
    """Sums a decision's weights. A feature whose first atom is 0 is absent, and falls in slot 0."""

    positions: I32s
    masks: U32s
    factors: U64s
    weights: I16s
    ends: I32s
    """Templates are sorted by size; where those of each size end."""
    count: Int
    mask: U64

    def __init__(self, layout: Layout, templates: Sequence[str], weights: Any) -> None:
        if len(weights) < 2 or len(weights) & (len(weights) - 1):
            raise ValueError("the number of weights must be a power of two")
        if len(templates) > MOST_TEMPLATES:
            raise ValueError("there are too many templates")
        parts = sorted([template.split() for template in templates], key=len)
        sizes = [len(part) for part in parts]
        if sizes and not 1 <= sizes[0] <= sizes[len(sizes) - 1] <= ARITY:
            raise ValueError("a template must have from one to four atoms")
        places = [layout[name] for part in parts for name in (part * ARITY)[:ARITY]]
        digests = [blake2b(" ".join(part).encode(), digest_size=40).digest() for part in parts]
        self.positions = flat([position for position, _ in places], np.int32)
        self.masks = flat([bits for _, bits in places], np.uint32)
        self.factors = flat(np.frombuffer(b"".join(digests), "<u8"), np.uint64)
        self.ends = flat(np.searchsorted(sizes, range(ARITY + 1), side="right"), np.int32)
        self.weights = flat(weights, np.int16)
        self.count = len(parts)
        self.mask = len(weights) - 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def slot(self, template: Int, size: Int, atoms: U32s, row: Int) -> Int:
        first: Int = template * ARITY
        key: U64 = self.factors[first + template + ARITY]
        at: Int
        for at in range(first, first + size):
            key += (atoms[row + self.positions[at]] & self.masks[at]) * self.factors[at + template]
        is_present: Bool = atoms[row + self.positions[first]] & self.masks[first] != 0
        return ((key & LOW_64) >> 40) & self.mask & -cython.cast(Int, is_present)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def score(self, atoms: U32s, row: Int) -> Int:
        """Hashes first, and then reads in a tight loop, which keeps many cache misses in flight."""
        found = cython.declare(cython.int[1000])
        self.find_slots(atoms, row, found)
        total: Int = 0
        template: Int
        for template in range(self.count):
            total += self.weights[found[template]]
        return total

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def score_rows(self, atoms: U32s, first: Int, last: Int, scores: Ints) -> cython.void:
        """A template at a time, which keeps its factors in registers."""
        row: Int
        for row in range(first, last):
            scores[row] = 0
        self.add_part(1, atoms, first, last, scores)
        self.add_part(2, atoms, first, last, scores)
        self.add_part(3, atoms, first, last, scores)
        self.add_part(4, atoms, first, last, scores)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def add_part(self, size: Int, atoms: U32s, first: Int, last: Int, scores: Ints) -> cython.void:
        template: Int
        row: Int
        for template in range(self.ends[size - 1], self.ends[size]):
            for row in range(first, last):
                scores[row] += self.weights[self.slot(template, size, atoms, row)]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def find_slots(self, atoms: U32s, row: Int, found: I32Pointer) -> cython.void:
        # One loop for each size, so that the C compiler can unroll `slot`.
        self.find_part(1, atoms, row, found)
        self.find_part(2, atoms, row, found)
        self.find_part(3, atoms, row, found)
        self.find_part(4, atoms, row, found)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def find_part(self, size: Int, atoms: U32s, row: Int, found: I32Pointer) -> cython.void:
        template: Int
        for template in range(self.ends[size - 1], self.ends[size]):
            found[template] = self.slot(template, size, atoms, row)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write_slots(self, atoms: U32s, row: Int, slots: I32s, first: Int) -> cython.void:
        """One for each template, for training."""
        found = cython.declare(cython.int[1000])
        self.find_slots(atoms, row, found)
        template: Int
        for template in range(self.count):
            slots[first + template] = found[template]

    def slots(self, atoms: Any) -> Any:
        """The slots of one row of atoms."""
        row: U32s = flat(atoms, np.uint32)
        if self.count and not 0 <= min(self.positions) <= max(self.positions) < len(row):
            raise ValueError("an atom lies outside the row")
        result = np.empty(self.count, np.int32)
        self.write_slots(row, 0, flat(result, np.int32), 0)
        return result


@cython.final
@cython.cclass
class Cascade:
    """A quick scorer, whose atoms are cheap, and a full one for where it is not sure."""

    quick: Scorer
    full: Scorer
    low: Int
    high: Int
    count: Int

    def __init__(self, quick: Scorer, full: Scorer, low: int, high: int) -> None:
        if quick is None or full is None:
            raise ValueError("a cascade needs two scorers")
        self.quick, self.full, self.low, self.high = quick, full, low, high
        self.count = quick.count + full.count

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_sure(self, quick_score: Int) -> Bool:
        return (quick_score < self.low) | (quick_score > self.high)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write_slots(self, atoms: U32s, row: Int, slots: I32s, example: Int) -> cython.void:
        """The quick scorer's, then the full one's."""
        self.quick.write_slots(atoms, row, slots, example * self.count)
        self.full.write_slots(atoms, row, slots, example * self.count + self.quick.count)
