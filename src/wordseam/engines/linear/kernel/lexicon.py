"""Indexes word lists by hashes of their words and of those words' beginnings."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.cells import PADDING, Cells, alphabet_for
    from wordseam.kernel.buffers import flat
    from wordseam.kernel.characters import BLANK
    from wordseam.kernel.hashing import extend
    from wordseam.kernel.types import U32, U64, Bool, I32s, Int, U32s, U64s

LONGEST_WORD = cython.declare(cython.const[Int], 24)
# One table holds two lexicons: the corpus's own words, and a list.
SEEN = cython.declare(cython.const[Int], 0)
LISTED = cython.declare(cython.const[Int], 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def follower(symbol: U32) -> U32:
    """An entry's low 8 bits say roughly which symbols carry a word on, which spares look-ups."""
    return 1 << ((symbol ^ symbol >> 3) & 7)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def value_in(entry: U32, lexicon: Int) -> U32:
    """A rank in the low 4 bits and a tag above them, or 0 if the lexicon lacks the word."""
    return entry >> 16 if lexicon == LISTED else (entry >> 8) & 0xFF


def lexicon_entries(lines: str, values: Any, is_listed: bool) -> tuple[Any, Any]:
    """The keys and entries of a `Table` for a word a line, which are fewest if it is sorted."""
    given = np.asarray(values, np.uint32)
    entries: U32s = flat((given & 0xFFFF) << 16 if is_listed else (given & 0xFF) << 8, np.uint32)
    all_keys = np.empty(len(lines) + 1, np.uint64)
    all_entries = np.empty(len(lines) + 1, np.uint32)
    keys: U64s = flat(all_keys, np.uint64)
    found: U32s = flat(all_entries, np.uint32)
    latest: I32s = flat(np.full(LONGEST_WORD + 1, -1), np.int32)
    cells: Cells = Cells(alphabet_for(bytes(256)))
    cells.start(lines)
    key: U64 = 0
    size: Int = 0
    count: Int = 0
    word: Int = 0
    entry: U32
    at: Int
    while not cells.finished:
        cells.fill()
        for at in range(PADDING, cells.count - 2):
            if cells.traits[at] & BLANK and (size == 0 or cells.traits[at + 1] & BLANK):
                continue
            key = extend(key, cells.symbols[at])
            size += 1
            entry = follower(cells.symbols[at + 1])
            is_last: Bool = cells.traits[at + 1] & cells.traits[at + 2] & BLANK != 0
            if is_last:
                if word == len(entries):
                    raise ValueError("a lexicon has more words than values")
                entry = entries[word]
                word += 1
            if size <= LONGEST_WORD:
                if latest[size] < 0 or keys[latest[size]] != key:
                    latest[size], keys[count], found[count] = count, key, 0
                    count += 1
                found[latest[size]] |= entry
            if is_last:
                key = size = 0
        cells.drop(max(cells.count - 2 - PADDING, 0))
    return all_keys[:count], all_entries[:count]
