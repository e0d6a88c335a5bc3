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
    from wordseam.kernel.hashing import GOLDEN, LOW_32, LOW_64, Table, extend, mix
    from wordseam.kernel.spans import Spans
    from wordseam.kernel.text import Text
    from wordseam.kernel.types import U32, U64, I64s, Int, U32s, U64s

# `record` packs the ratings that `vocabulary.py` gives a word, four bits each.
PROFILE_ATOMS = (
    *("word", "size", "record"),
    *("shape", "prefix2", "prefix4", "suffix1", "suffix2", "suffix3"),
)
RECORD_AT = cython.declare(cython.const[Int], 2)
# The atoms up to here are the cheap ones.
BRIEF_WIDTH = cython.declare(cython.const[Int], 3)
PROFILE_WIDTH = cython.declare(cython.const[Int], 9)
PROFILES_KEPT = cython.declare(cython.const[Int], 64)


@cython.final
@cython.cclass
class Profiles:
    """Profiles tokens on demand, and keeps those of the latest few."""

    text: Text
    spans: Spans
    records: Table
    kept: U32s
    owners: I64s
    """For each kept profile, twice its token's number, and 1 more if it is whole."""
    key: U64

    def __init__(self, spans: Spans, records: Table) -> None:
        self.spans = spans
        self.text = spans.text
        self.records = records
        self.kept = zeros(PROFILES_KEPT * PROFILE_WIDTH, np.uint32)
        self.owners = zeros(PROFILES_KEPT, np.int64)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def forget(self) -> cython.void:
        slot: Int
        for slot in range(min(self.spans.count, PROFILES_KEPT)):
            self.owners[slot] = -1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def find_brief(self, token: Int) -> Int:
        """Where in `kept` the token's profile starts. Only its cheap atoms need be there."""
        slot: Int = token & (PROFILES_KEPT - 1)
        if self.owners[slot] >> 1 != token:
            self.owners[slot] = 2 * token
            self.write_brief(self.spans.start(token), self.spans.end(token), slot * PROFILE_WIDTH)
        return slot * PROFILE_WIDTH

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self, token: Int) -> Int:
        first: Int = self.find_brief(token)
        if not self.owners[token & (PROFILES_KEPT - 1)] & 1:
            self.owners[token & (PROFILES_KEPT - 1)] |= 1
            self.write_rest(self.spans.start(token), self.spans.end(token), first)
        return first

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write_brief(self, start: Int, end: Int, first: Int) -> cython.void:
        key: U64 = 1
        last: U32 = 0
        vowel: U32 = 0
        size: Int = 0
        before: U32 = 0
        traits: U32
        at: Int
        for at in range(start, end):
            traits = traits_of(self.text.code(at))
            if not traits & (before & BLANK | COMBINING):
                key = ((key + last) * GOLDEN) & LOW_64
                last = symbol_of(self.text.code(at))
                vowel |= traits & VOWEL
                size += 1
            elif traits & COMBINING:
                last = (last + symbol_of(self.text.code(at))) & LOW_32
            before = traits
        self.key = extend(key, last)
        self.kept[first] = self.key >> 32
        self.kept[first + 1] = 1 + min(size, 7) * 2 + (vowel != 0)
        # A count of 1 stands for a word that is unknown to a vocabulary large enough to tell.
        unknown: U32 = self.records.mask > 255
        self.kept[first + RECORD_AT] = max(self.records.get(self.key), unknown)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def write_rest(self, start: Int, end: Int, first: Int) -> cython.void:
        prefix: U32 = 1
        shape: U32 = 1
        runs: Int = 0
        last_class: U32 = PAD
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
            size += 1
            if size <= 4:
                prefix = mix(prefix, last)
                self.kept[first + 4 + (size > 2)] = self.kept[first + 5] = prefix
            # Capitals count twice over, to tell an initial from an acronym.
            if (
                traits & CLASS != last_class or (size == 2 and traits & CLASS == UPPER)
            ) and runs < 4:
                last_class = traits & CLASS
                shape = shape * 64 + last_class
                runs += 1
        self.kept[first + 3] = shape * 2 + (runs == 4 and traits & CLASS == PERIOD)
        self.kept[first + 6] = mix(0, last)
        self.kept[first + 7] = mix(self.kept[first + 6], second_last)
        self.kept[first + 8] = mix(self.kept[first + 7], third_last)


def profile_keys(lines: str) -> Any:
    """The key under which `Profiles` looks up each line's word."""
    result = np.zeros(lines.count("\n"), np.uint64)
    keys: U64s = flat(result, np.uint64)
    profiles: Profiles = Profiles(Spans(), Table([], 0))
    profiles.text.point_at(lines)
    start: Int = 0
    end: Int
    word: Int
    for word in range(len(keys)):
        end = lines.find("\n", start)
        if end > start:
            profiles.write_brief(start, end, 0)
            keys[word] = profiles.key
        start = end + 1
    return result
