"""Hashes the n-grams around each character, for training and for prediction alike."""

import zlib
from collections.abc import Sequence
from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.kernel.buffers import flat
    from wordseam.kernel.hashing import extend
    from wordseam.kernel.types import U64, I64s, Int, U16s, U32s, U64s

KINDS = ("code", "category", "elman")


@cython.final
@cython.cclass
class Hasher:
    columns: I64s
    """For each: its kind, size, offset and salt."""

    def __init__(self, columns: Sequence[tuple[str, int, int]]) -> None:
        salted = [
            (KINDS.index(kind), size, offset, zlib.crc32(f"{kind} {size} {offset}".encode()))
            for kind, size, offset in columns
        ]
        self.columns = flat(salted, np.int64)

    def keys(self, views: Any, active: Any, wanted: Any) -> Any:
        """A key for each wanted place and column.

        `views` has a row of code points and one of categories; `active` has each place's units.
        """
        length: Int = len(active)
        ranks: Int = active.shape[1]
        values: U32s = flat(views.reshape(2, length), np.uint32)
        units: U16s = flat(active.reshape(length, ranks), np.uint16)
        places: I64s = flat(wanted, np.int64)
        width: Int = len(self.columns) // 4
        result = np.empty((len(places), width), np.uint64)
        keys: U64s = flat(result, np.uint64)
        row: Int
        column: Int
        kind: Int
        first: Int
        at: Int
        key: U64
        for row in range(len(places)):
            for column in range(width):
                kind, first = self.columns[4 * column], self.columns[4 * column + 2]
                if kind < 2:
                    key = extend(self.columns[4 * column + 3], 0)
                    first += places[row]
                    for at in range(first, first + self.columns[4 * column + 1]):
                        key = extend(key, values[kind * length + min(max(at, 0), length - 1)])
                elif 0 <= first < ranks and 0 <= places[row] < length:
                    # The same key at any rank: the feature is that a unit is among the most active.
                    key = extend(0, units[places[row] * ranks + first])
                else:
                    raise ValueError("an Elman feature needs a network")
                keys[row * width + column] = key
        return result
