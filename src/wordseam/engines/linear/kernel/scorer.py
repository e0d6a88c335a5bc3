"""Features and their weights.

Each stage describes a decision as a row of named *atoms*, such as the character to the left. A
feature is a template of up to four atoms, hashed to a weight. `Scorer.slot` is the only place where
that happens, for training and for prediction alike.
"""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.kernel.buffers import flat
    from wordseam.kernel.hashing import LOW_64
    from wordseam.kernel.types import U64, I16s, I32s, Int, U32s, U64s

ARITY = cython.declare(cython.const[Int], 4)


@cython.final
@cython.cclass
class Scorer:
    """Sums a decision's weights. A feature whose first atom is 0 is absent, and falls in slot 0."""

    positions: I32s
    factors: U64s
    weights: I16s
    ends: I32s
    """Templates are sorted by size; where those of each size end."""
    width: Int
    mask: Int

    def __init__(self, names: Sequence[str], templates: Sequence[str], weights: Any) -> None:
        if len(weights) < 2 or len(weights) & (len(weights) - 1):
            raise ValueError("the number of weights must be a power of two")
        parts = sorted((template.split() for template in templates), key=len)
        sizes = [len(part) for part in parts]
        if not all(1 <= size <= ARITY for size in sizes):
            raise ValueError("a template must have from one to four atoms")
        positions = [[names.index(name) for name in (part * ARITY)[:ARITY]] for part in parts]
        digests = [blake2b(" ".join(part).encode(), digest_size=40).digest() for part in parts]
        self.positions = flat(np.array(positions), np.int32)
        self.factors = flat(np.frombuffer(b"".join(digests), "<u8"), np.uint64)
        self.ends = flat(np.searchsorted(sizes, range(ARITY + 1), side="right"), np.int32)
        self.weights = flat(weights, np.int16)
        self.width = len(names)
        self.mask = len(weights) - 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def slot(self, template: Int, size: Int, atoms: U32s, row: Int) -> Int:
        first: U64 = atoms[row + self.positions[template * ARITY]]
        key: U64 = self.factors[template * (ARITY + 1) + ARITY]
        part: Int
        for part in range(size):
            key += (
                atoms[row + self.positions[template * ARITY + part]]
                * self.factors[template * (ARITY + 1) + part]
            )
        return (((key & LOW_64) >> 40) & self.mask) * (first != 0)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def score(self, atoms: U32s) -> Int:
        # One loop for each size, so that the C compiler can unroll `slot`.
        return self.part(1, atoms) + self.part(2, atoms) + self.part(3, atoms) + self.part(4, atoms)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def part(self, size: Int, atoms: U32s) -> Int:
        total: Int = 0
        template: Int
        for template in range(self.ends[size - 1], self.ends[size]):
            total += self.weights[self.slot(template, size, atoms, 0)]
        return total

    def features(self, rows: Any) -> Any:
        """The slots of each row of atoms, one for each template."""
        atoms: U32s = flat(np.reshape(rows, (len(rows), self.width)), np.uint32)
        count: Int = self.ends[ARITY]
        result = np.empty((len(rows), count), np.int32)
        slots: I32s = flat(result, np.int32)
        row: Int
        size: Int
        at: Int
        for row in range(len(rows)):
            for size in range(1, ARITY + 1):
                for at in range(self.ends[size - 1], self.ends[size]):
                    slots[row * count + at] = self.slot(at, size, atoms, row * self.width)
        return result
