"""What the sentence stage knows of a token: its spelling, shape and record in the corpus."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.kernel.buffers import flat, zeros
    from wordseam.kernel.characters import (
        BLANK,
        CLASS,
        COMBINING,
        PAD,
        PERIOD,
        UPPER,
        VOWEL,
        symbol_of,
        traits_of,
    )
    from wordseam.kernel.hashing import LOW_32, Table, extend, mix
    from wordseam.kernel.text import Text
    from wordseam.kernel.types import U32, U64, I64s, Int, U32s, U64s

# `record` packs the ratings that `vocabulary.py` gives a word, four bits each.
PROFILE_ATOMS = ("word", "shape", "prefix2", "prefix4", "suffix1", "suffix2", "suffix3", "size")
PROFILE_WIDTH = cython.declare(cython.const[Int], 10)
RECORD_AT = cython.declare(cython.const[Int], 8)
OWNER_AT = cython.declare(cython.const[Int], 9)
PROFILES_KEPT = cython.declare(cython.const[Int], 64)


@cython.final
@cython.cclass
class Profiles:
    """Profiles tokens on demand, and keeps those of the latest few."""

    text: Text
    edges: I64s
    records: Table
    kept: U32s
    key: U64

    def __init__(self, text: Text, records: Table) -> None:
        self.text = text
        self.records = records
        self.kept = zeros(PROFILES_KEPT * PROFILE_WIDTH, np.uint32)

    @cython.cfunc
    def start(self, edges: I64s) -> None:
        self.edges = edges
        slot: Int
        for slot in range(PROFILES_KEPT):
            self.kept[slot * PROFILE_WIDTH + OWNER_AT] = 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self, token: Int) -> Int:
        """Where in `kept` the token's profile starts."""
        first: Int = (token & (PROFILES_KEPT - 1)) * PROFILE_WIDTH
        if self.kept[first + OWNER_AT] != (token + 1) & LOW_32:
            self.kept[first + OWNER_AT] = (token + 1) & LOW_32
            self.write(self.edges[2 * token], self.edges[2 * token + 1], first)
        return first

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write(self, start: Int, end: Int, first: Int) -> cython.void:
        key: U64 = 0
        shape: U32 = 1
        runs: Int = 0
        last_class: U32 = PAD
        vowel: U32 = 0
        size: Int = 0
        last: U32 = 0
        second_last: U32 = 0
        third_last: U32 = 0
        traits: U32
        at: Int = start
        while at < end:
            traits = traits_of(self.text.code(at))
            third_last, second_last, last = second_last, last, symbol_of(self.text.code(at))
            at += 1
            while at < end and traits_of(self.text.code(at)) & (traits & BLANK or COMBINING):
                last = (last + (0 if traits & BLANK else symbol_of(self.text.code(at)))) & LOW_32
                at += 1
            key = extend(key, last)
            size += 1
            vowel |= traits & VOWEL
            if size <= 4:
                self.kept[first + 2 + (size > 2)] = self.kept[first + 3] = key >> 32
            # Capitals count twice over, to tell an initial from an acronym.
            if (
                traits & CLASS != last_class or (size == 2 and traits & CLASS == UPPER)
            ) and runs < 4:
                last_class = traits & CLASS
                shape = shape * 64 + last_class
                runs += 1
        self.key = key
        self.kept[first] = key >> 32
        self.kept[first + 1] = shape * 2 + (runs == 4 and traits & CLASS == PERIOD)
        self.kept[first + 4] = mix(0, last)
        self.kept[first + 5] = mix(self.kept[first + 4], second_last)
        self.kept[first + 6] = mix(self.kept[first + 5], third_last)
        self.kept[first + 7] = min(size, 7) * 2 + (vowel != 0)
        self.kept[first + RECORD_AT] = self.records.get(key)


def profile_keys(lines: str) -> Any:
    """The key under which `Profiles` looks up each line's word."""
    result = np.zeros(lines.count("\n"), np.uint64)
    keys: U64s = flat(result, np.uint64)
    profiles: Profiles = Profiles(Text(), Table([], 0))
    profiles.text.point_at(lines)
    start: Int = 0
    end: Int
    word: Int
    for word in range(len(keys)):
        end = lines.find("\n", start)
        if end > start:
            profiles.write(start, end, 0)
            keys[word] = profiles.key
        start = end + 1
    return result
