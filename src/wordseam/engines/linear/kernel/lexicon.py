"""Indexes a word list by hashes of its words and of their beginnings."""

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.cells import PADDING, Cells
    from wordseam.kernel.buffers import flat
    from wordseam.kernel.characters import BLANK
    from wordseam.kernel.hashing import Table, extend
    from wordseam.kernel.types import U32, U64, Int, U32s, U64s

LONGEST_WORD = cython.declare(cython.const[Int], 24)
IS_PREFIX = cython.declare(cython.const[U32], 1)


def lexicon_table(lines: str, values: Sequence[int] | Any) -> Table:
    """Indexes a word a line. A value holds a rank in its low 4 bits, and a tag above them."""
    entries: U32s = flat(values, np.uint32)
    all_keys = np.zeros(len(lines) + 1, np.uint64)
    all_values = np.zeros(len(lines) + 1, np.uint32)
    keys: U64s = flat(all_keys, np.uint64)
    found: U32s = flat(all_values, np.uint32)
    cells: Cells = Cells()
    cells.start(lines)
    key: U64 = 0
    size: Int = 0
    count: Int = 0
    word: Int = 0
    at: Int
    while not cells.finished:
        cells.fill()
        for at in range(PADDING, cells.count - 2):
            if cells.traits[at] & BLANK and (size == 0 or cells.traits[at + 1] & BLANK):
                continue
            key = extend(key, cells.symbols[at])
            size += 1
            keys[count] = key
            found[count] = IS_PREFIX
            if cells.traits[at + 1] & BLANK and cells.traits[at + 2] & BLANK:
                if word == len(entries):
                    raise ValueError("a lexicon has more words than values")
                found[count] = entries[word] << 1
                word += 1
                key = size = 0
            count += size <= LONGEST_WORD
        cells.drop(max(cells.count - 2 - PADDING, 0))
    return Table(all_keys[:count], all_values[:count])
