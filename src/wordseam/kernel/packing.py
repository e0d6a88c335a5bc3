"""The loops behind a model file's compact forms."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.kernel.buffers import flat
    from wordseam.kernel.types import I16s, Int, U8s


@cython.cfunc
def as_buffer(content: bytes) -> U8s:
    return flat(np.frombuffer(content, np.uint8), np.uint8)


def add_steps(weights: Any, steps: bytes, changes: bytes) -> None:
    """Moves on by each step, and adds the signed byte that goes with it."""
    target: I16s = flat(weights, np.int16)
    moves: U8s = as_buffer(steps)
    added: U8s = as_buffer(changes)
    if len(moves) != len(added):
        raise ValueError("each step needs a change")
    place: Int = 0
    at: Int
    for at in range(len(moves)):
        place += moves[at]
        if place >= len(target):
            raise ValueError("a weight lies outside its table")
        target[place] += (added[at] ^ 128) - 128


def pack_lines(content: bytes) -> tuple[bytes, bytes]:
    """For each line, how many bytes it shares with the one before, and the rest."""
    lines: U8s = as_buffer(content)
    counts, rests = bytearray(), bytearray()
    previous: Int = 0
    start: Int = 0
    shared: Int
    end: Int
    while start < len(lines):
        end = content.find(b"\n", start) + 1 or len(lines)
        shared = 0
        while shared < min(255, start - previous, end - start - 1) and (
            lines[previous + shared] == lines[start + shared]
        ):
            shared += 1
        counts.append(shared)
        rests += content[start + shared : end]
        previous, start = start, end
    return bytes(counts), bytes(rests)


def unpack_lines(counts: bytes, rests: bytes) -> Any:
    shared: U8s = as_buffer(counts)
    given: U8s = as_buffer(rests)
    lines: U8s = np.empty(len(rests) + int(np.sum(shared, dtype=np.int64)), np.uint8).data
    previous: Int = 0
    size: Int = 0
    read: Int = 0
    line: Int
    at: Int
    for line in range(len(shared)):
        if shared[line] > size - previous:
            raise ValueError("a line shares more than the one before has")
        for at in range(shared[line]):
            lines[size + at] = lines[previous + at]
        previous, size = size, size + shared[line]
        while read < len(given):
            lines[size] = given[read]
            size, read = size + 1, read + 1
            if given[read - 1] == 10:
                break
    return np.asarray(lines)[:size]
