"""Splits a token never seen before, by peeling off affixes: prefixes first, then suffixes."""

from collections.abc import Iterable
from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.letters import Edge, Letters, hash_name, letter_keys
    from wordseam.engines.linear.kernel.readings import Readings
    from wordseam.engines.linear.kernel.scorer import Scorer, in_a_row
    from wordseam.kernel.buffers import flat, zeros
    from wordseam.kernel.hashing import Table, extend, mix
    from wordseam.kernel.types import U32, Bool, I32s, Int, U32s

# (is_suffix, letters peeled off, the words they stand for, letters that the stem gets back)
Affix = tuple[bool, str, tuple[str, ...], str]

# `near` counts the stem's letters from the cut, and `far` from its other end. A `rating` says
# how often the corpus has a word; `inner` is the longest known word that begins at the cut, and
# `outer` the longest that reaches the other end.
AFFIX_ATOMS = in_a_row(
    (
        *("side", "affix", "previous", "case", "stem", "size", "stem_rating", "whole_rating"),
        *("near1", "near2", "near3", "near4", "far1", "far2", "far3", "far4"),
        *("inner", "inner_rest", "inner_rating", "outer", "outer_rest", "outer_rating"),
    )
)
MOST_AFFIXES = cython.declare(cython.const[Int], 8)
# The low bits of a word's entry in the word stage's table.
RATING = cython.declare(cython.const[U32], 15)


@cython.final
@cython.cclass
class Affixes:
    """A list of affixes, indexed by their letters."""

    listed: list[Affix]
    prefixes: Table
    suffixes: Table
    """From letters to 1 more than the number of the first affix that has them."""
    longest: I32s
    """By side."""
    is_last: I32s
    """Whether the next affix has other letters."""
    names: U32s
    restored: U32s
    restored_starts: I32s

    def __init__(self, affixes: Iterable[Affix]) -> None:
        self.listed = sorted(affixes)
        edges = [affix[:2] for affix in self.listed]
        firsts = {edge: number for number, edge in reversed(list(enumerate(edges, 1)))}
        tables, longest = [], []
        for side in (False, True):
            letters = [each for is_suffix, each in firsts if is_suffix == side]
            keys = letter_keys("".join([each + "\n" for each in letters]))
            tables.append(Table(keys, [firsts[side, each] for each in letters], 3 * len(keys)))
            longest.append(max(map(len, letters), default=0))
        self.prefixes, self.suffixes = tables
        self.longest = flat(longest, np.int32)
        following = [*edges[1:], None]
        self.is_last = flat([edge != following[at] for at, edge in enumerate(edges)], np.int32)
        names = [
            mix(hash_name(" ".join((letters, back, *words))), bool(is_suffix)) | 1
            for is_suffix, letters, words, back in self.listed
        ]
        self.names = flat(names, np.uint32)
        restored = [affix[3] for affix in self.listed]
        self.restored = flat([*map(ord, "".join(restored))], np.uint32)
        self.restored_starts = flat(np.cumsum([0, *map(len, restored)]), np.int32)


@cython.final
@cython.cclass
class Peeler:
    """Works on the letters in `word`. Each thread needs its own."""

    affixes: Affixes
    words: Table
    scorer: Scorer
    word: Letters
    stem: Letters
    edge: Edge
    candidates: I32s
    sizes: I32s
    atoms: U32s

    def __init__(self, affixes: Affixes, known: Readings, scorer: Scorer) -> None:
        self.affixes, self.words, self.scorer = affixes, known.words, scorer
        self.word, self.stem, self.edge = Letters(), Letters(), Edge()
        self.candidates = zeros(len(affixes.listed) + 1, np.int32)
        self.sizes = zeros(len(affixes.listed) + 1, np.int32)
        self.atoms = zeros(len(AFFIX_ATOMS), np.uint32)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def best(self, is_suffix: Bool, previous: U32, case: U32) -> Int:
        """The number of the affix to peel next on one side, or -1."""
        winner: Int = -1
        top: Int = 0
        score: Int
        candidate: Int
        for candidate in range(self.list_candidates(is_suffix)):
            self.describe(candidate, is_suffix, previous, case)
            score = self.scorer.score(self.atoms, 0)
            if score > top:
                winner, top = self.candidates[candidate], score
        return winner

    def features(self, word: str, is_suffix: Bool, previous: str, case: U32) -> Any:
        """The affixes that `best` chooses from, and the slots of each."""
        self.word.take(word)
        count: Int = self.list_candidates(is_suffix)
        if not count:
            return (), ()
        result = np.empty((count, self.scorer.count), np.int32)
        slots: I32s = flat(result, np.int32)
        at: Int
        for at in range(count):
            self.describe(at, is_suffix, hash_name(previous), case)
            self.scorer.write_slots(self.atoms, 0, slots, at * self.scorer.count)
        return [self.affixes.listed[self.candidates[at]] for at in range(count)], result

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def list_candidates(self, is_suffix: Bool) -> Int:
        count: Int = 0
        number: Int
        self.edge.restart()
        while self.edge.size < min(self.affixes.longest[is_suffix], self.word.size - 1):
            if is_suffix:
                number = self.affixes.suffixes.get(self.edge.widen(self.word, True))
            else:
                number = self.affixes.prefixes.get(self.edge.widen(self.word, False))
            while 0 < number < self.candidates.shape[0] and count + 1 < self.candidates.shape[0]:
                self.candidates[count], self.sizes[count] = number - 1, self.edge.size
                count += 1
                number = 0 if self.affixes.is_last[number - 1] else number + 1
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def describe(self, candidate: Int, is_suffix: Bool, previous: U32, case: U32) -> cython.void:
        affix: Int = self.candidates[candidate]
        at: Int
        self.stem.size = self.stem.key = 0
        for at in range(self.word.size - self.sizes[candidate] if is_suffix else 0):
            self.stem.append(self.word.codes[at])
        for at in range(
            self.affixes.restored_starts[affix], self.affixes.restored_starts[affix + 1]
        ):
            self.stem.append(self.affixes.restored[at])
        for at in range(self.sizes[candidate], 0 if is_suffix else self.word.size):
            self.stem.append(self.word.codes[at])
        size: Int = self.stem.size
        self.atoms[0] = 1 + is_suffix
        self.atoms[1] = self.affixes.names[affix]
        self.atoms[2] = previous
        self.atoms[3] = case
        self.atoms[4] = extend(self.stem.key, 0) >> 32 | 1
        self.atoms[5] = min(size, 8)
        self.atoms[6] = 1 + (self.words.get(extend(self.stem.key, 0)) & RATING)
        self.atoms[7] = 1 + (self.words.get(extend(self.word.key, 0)) & RATING)
        for at in range(4):
            self.atoms[(12 if is_suffix else 8) + at] = self.stem.hash_part(0, at + 1)
            self.atoms[(8 if is_suffix else 12) + at] = self.stem.hash_part(size - at - 1, size)
        self.describe_known_part(is_suffix, 16)
        self.describe_known_part(not is_suffix, 19)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def describe_known_part(self, at_end: Bool, first: Int) -> cython.void:
        size: Int = 0
        rating: U32 = 0
        found: U32
        self.edge.restart()
        while self.edge.size < self.stem.size - 1:
            found = self.words.get(self.edge.widen(self.stem, at_end)) & RATING
            size, rating = (self.edge.size if found else size), (found if found else rating)
        rest: Int = self.stem.size - size
        self.atoms[first] = 1 + min(size, 6)
        self.atoms[first + 1] = 1
        if rating and rest < 5:
            start: Int = 0 if at_end else size
            self.atoms[first + 1] = self.stem.hash_part(start, start + rest)
        self.atoms[first + 2] = 1 + rating


def peel(word: str, affix: Affix) -> str:
    """The stem that is left."""
    is_suffix, letters, _, restored = affix
    return (
        word[: len(word) - len(letters)] + restored
        if is_suffix
        else restored + word[len(letters) :]
    )
