"""Unpacks 16-bit weights from the small steps that a model file holds."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.kernel.buffers import flat
    from wordseam.kernel.types import I16s, Int, U8s


def add_steps(weights: Any, steps: bytes, changes: bytes) -> None:
    """Moves on by each step, and adds the signed byte that goes with it."""
    target: I16s = flat(weights, np.int16)
    moves: U8s = flat(np.frombuffer(steps, np.uint8), np.uint8)
    added: U8s = flat(np.frombuffer(changes, np.uint8).reshape(len(moves)), np.uint8)
    place: Int = 0
    at: Int
    for at in range(len(moves)):
        place += moves[at]
        if place >= len(target):
            raise ValueError("a weight lies outside its table")
        target[place] += (added[at] ^ 128) - 128
