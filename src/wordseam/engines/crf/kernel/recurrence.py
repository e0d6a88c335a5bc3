"""Runs an Elman network over characters.

A BLAS would round differently for each batch size, and so let one line affect another's features.
"""

from typing import Any

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.libc.math import exp
if not cython.compiled:
    from math import exp

    from wordseam.kernel.buffers import flat, zeros
    from wordseam.kernel.types import Floats, I64s, Int, U8s, U16s


def most_active_units(inputs: Any, recurrent: Any, symbols: Any, resets: Any, wanted: Int) -> Any:
    """The hidden units that each symbol leaves most active. A reset clears the state first."""
    size: Int = len(recurrent)
    if len(symbols) and not 0 <= symbols.min() <= symbols.max() < len(inputs):
        raise ValueError("a symbol has no input weights")
    if not 0 < wanted <= size:
        raise ValueError("the network has too few units")
    by_symbol: Floats = flat(inputs.reshape(len(inputs), size), np.float32)
    by_unit: Floats = flat(recurrent.reshape(size, size), np.float32)
    sequence: I64s = flat(symbols, np.int64)
    is_reset: U8s = flat(np.reshape(resets, len(sequence)), np.uint8)
    state: Floats = zeros(size, np.float32)
    sums: Floats = zeros(size, np.float32)
    result = np.zeros((len(sequence), wanted), np.uint16)
    chosen: U16s = flat(result, np.uint16)
    at: Int
    unit: Int
    with cython.nogil:
        for at in range(sequence.shape[0]):
            for unit in range(size):
                sums[unit] = by_symbol[sequence[at] * size + unit]
            if not is_reset[at]:
                add_product(state, by_unit, sums)
            for unit in range(size):
                state[unit] = 1 / (1 + exp(-max(sums[unit], -50)))
            choose_largest(sums, chosen, at * wanted, wanted)
    return result


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_product(vector: Floats, matrix: Floats, sums: Floats) -> cython.void:
    size: Int = vector.shape[0]
    factor: cython.float
    row: Int
    column: Int
    for row in range(size):
        factor = vector[row]
        for column in range(size):
            sums[column] += factor * matrix[row * size + column]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def choose_largest(values: Floats, chosen: U16s, first: Int, wanted: Int) -> cython.void:
    """By insertion, largest first."""
    unit: Int
    place: Int
    for unit in range(values.shape[0]):
        place = min(unit, wanted)
        while place > 0 and values[unit] > values[chosen[first + place - 1]]:
            if place < wanted:
                chosen[first + place] = chosen[first + place - 1]
            place -= 1
        if place < wanted:
            chosen[first + place] = unit
