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
    count: Int
    width: Int
    mask: Int

    def __init__(self, names: Sequence[str], templates: Sequence[str], weights: Any) -> None:
        if len(weights) < 2 or len(weights) & (len(weights) - 1):
            raise ValueError("the number of weights must be a power of two")
        parts = [template.split() for template in templates]
        positions = [[names.index(name) for name in (part * ARITY)[:ARITY]] for part in parts]
        digests = [blake2b(each.encode(), digest_size=8 * ARITY + 8).digest() for each in templates]
        self.positions = flat(np.array(positions).reshape(len(templates), ARITY), np.int32)
        self.factors = flat(np.frombuffer(b"".join(digests), "<u8"), np.uint64)
        self.weights = flat(weights, np.int16)
        self.count = len(templates)
        self.width = len(names)
        self.mask = len(weights) - 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def slot(self, template: Int, atoms: U32s, row: Int) -> Int:
        first: U64 = atoms[row + self.positions[template * ARITY]]
        key: U64 = self.factors[template * (ARITY + 1) + ARITY]
        part: Int
        for part in range(ARITY):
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
        total: Int = 0
        template: Int
        for template in range(self.count):
            total += self.weights[self.slot(template, atoms, 0)]
        return total

    def features(self, rows: Any) -> Any:
        """The slots of each row of atoms, one for each template."""
        atoms: U32s = flat(np.reshape(rows, (len(rows), self.width)), np.uint32)
        result = np.empty((len(rows), self.count), np.int32)
        slots: I32s = flat(result, np.int32)
        row: Int
        template: Int
        for row in range(len(rows)):
            for template in range(self.count):
                slots[row * self.count + template] = self.slot(template, atoms, row * self.width)
        return result
