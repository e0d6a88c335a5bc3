"""Hashing, and a table keyed by hashes. Stored models depend on these exact values."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.kernel.buffers import flat, on_huge_pages
    from wordseam.kernel.types import U32, U64, Bool, Int, U32s, U64s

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
    room: Int

    def __init__(self, keys: Any, values: Any, spare: int = 0) -> None:
        size = 1 << ((len(keys) + spare) * 7 // 4).bit_length()
        self.slots = flat(on_huge_pages(size, np.uint64), np.uint64)
        self.mask = size - 1
        self.room = size - 1
        self.add(keys, values)

    def plus(self, keys: Any, values: Any) -> Any:
        """A copy with more entries, for which `spare` must have left room."""
        table: Table = Table((), 0)
        table.slots = flat(np.array(self.slots), np.uint64)
        table.mask, table.room = self.mask, self.room
        table.add(keys, values)
        return table

    def add(self, keys: Any, values: Any) -> None:
        all_keys: U64s = flat(keys, np.uint64)
        all_values: U32s = flat(np.broadcast_to(values, len(keys)), np.uint32)
        self.room -= len(all_keys)
        if self.room < 0:
            raise ValueError("the table is full")
        at: Int
        key: U64
        for at in range(len(all_keys)):
            if all_values[at]:
                key = all_keys[at]
                self.slots[self.slot(key)] |= (key << 32) & LOW_64 | all_values[at]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def slot(self, key: U64) -> Int:
        at: Int = (key >> 36) & self.mask
        # Collisions are hard to predict, so the first is passed without a branch.
        at = (at + self.is_taken(at, key)) & self.mask
        while self.is_taken(at, key):
            at = (at + 1) & self.mask
        return at

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_taken(self, at: Int, key: U64) -> Bool:
        """Whether the slot holds another key."""
        return min(self.slots[at], (self.slots[at] >> 32) ^ (key & LOW_32)) != 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def get(self, key: U64) -> U32:
        return self.slots[self.slot(key)] & LOW_32

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def touch(self, key: U64) -> U32:
        """Draws the key's slot into the processor's cache, if the result is stored."""
        return self.slots[(key >> 36) & self.mask] & LOW_32
