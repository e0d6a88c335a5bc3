"""Hashing, and a table keyed by hashes. Stored models depend on these exact values."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.kernel.buffers import flat, zeros
    from wordseam.kernel.types import U32, U64, Int, U32s, U64s

LOW_32 = cython.declare(cython.const[U64], 0xFFFFFFFF)
LOW_64 = cython.declare(cython.const[U64], 0xFFFFFFFFFFFFFFFF)
GOLDEN = cython.declare(cython.const[U64], 0x61C8864680B583EB)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def mix(state: U32, value: U32) -> U32:
    """The hash of a sequence, one value longer."""
    return ((((cython.cast(U64, state) << 32) | value) * GOLDEN + GOLDEN) & LOW_64) >> 32


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def extend(state: U64, value: U32) -> U64:
    """Like `mix`, but wide enough to tell a million words apart."""
    return (((state ^ (state >> 32)) + value + 1) * GOLDEN) & LOW_64


@cython.final
@cython.cclass
class Table:
    """Maps 64-bit hashes to non-zero 32-bit values. Values given for one key are OR-ed."""

    slots: U64s
    mask: Int

    def __init__(self, keys: Any, values: Any) -> None:
        all_keys: U64s = flat(keys, np.uint64)
        all_values: U32s = flat(np.broadcast_to(values, len(keys)), np.uint32)
        size = 1 << (len(keys) * 3 // 2).bit_length()
        self.slots = zeros(size, np.uint64)
        self.mask = size - 1
        at: Int
        for at in range(len(all_keys)):
            if all_values[at]:
                self.slots[self.slot(all_keys[at])] |= (all_keys[at] << 32) & LOW_64 | all_values[
                    at
                ]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def slot(self, key: U64) -> Int:
        at: Int = (key >> 36) & self.mask
        while self.slots[at] and self.slots[at] >> 32 != key & LOW_32:
            at = (at + 1) & self.mask
        return at

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def get(self, key: U64) -> U32:
        return self.slots[self.slot(key)] & LOW_32
