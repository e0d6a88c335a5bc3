"""Splits a token never seen before, by peeling off affixes: prefixes first, then suffixes."""

from collections.abc import Iterable
from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.scorer import Scorer
    from wordseam.engines.linear.kernel.spelling import hash_part
    from wordseam.kernel.buffers import zeros
    from wordseam.kernel.hashing import mix
    from wordseam.kernel.types import U32, Bool, Int, U32s

# (is_suffix, letters peeled off, the words they stand for, letters that the stem gets back)
Affix = tuple[bool, str, tuple[str, ...], str]

# `near` counts the stem's letters from the cut, and `far` from its other end. A `rating` says
# how often the corpus has a word; `inner` is the longest known word that begins at the cut, and
# `outer` the longest that reaches the other end.
AFFIX_ATOMS = (
    *("side", "affix", "previous", "case", "stem", "size", "stem_rating", "whole_rating"),
    *("near1", "near2", "near3", "near4", "far1", "far2", "far3", "far4"),
    *("inner", "inner_rest", "inner_rating", "outer", "outer_rest", "outer_rating"),
)
MOST_AFFIXES = cython.declare(cython.const[Int], 8)


@cython.final
@cython.cclass
class Peeler:
    prefixes: dict[str, list[Affix]]
    suffixes: dict[str, list[Affix]]
    longest: Int
    ratings: dict[str, int]
    scorer: Scorer
    atoms: U32s

    def __init__(self, affixes: Iterable[Affix], ratings: dict[str, int], scorer: Scorer) -> None:
        self.prefixes, self.suffixes, self.longest = {}, {}, 0
        for affix in affixes:
            (self.suffixes if affix[0] else self.prefixes).setdefault(affix[1], []).append(affix)
            self.longest = max(self.longest, len(affix[1]))
        self.ratings = ratings
        self.scorer = scorer
        self.atoms = zeros(len(AFFIX_ATOMS), np.uint32)

    def best(self, word: str, is_suffix: bool, previous: str, case: int) -> Affix | None:
        """The affix to peel next on one side, if any."""
        winner = None
        top: Int = 0
        score: Int
        for affix in self.candidates(word, is_suffix):
            self.describe(word, affix, previous, case)
            score = self.scorer.score(self.atoms)
            if score > top:
                winner, top = affix, score
        return winner

    def row(self, word: str, affix: Affix, previous: str, case: int) -> Any:
        """For training, the atoms that `best` scores."""
        self.describe(word, affix, previous, case)
        return np.array(self.atoms)

    def candidates(self, word: str, is_suffix: bool) -> list[Affix]:
        found: list[Affix] = []
        size: Int
        for size in range(1, min(self.longest + 1, len(word))):
            if is_suffix:
                found += self.suffixes.get(word[len(word) - size :], ())
            else:
                found += self.prefixes.get(word[:size], ())
        return found

    @cython.cfunc
    def describe(self, word: str, affix: Affix, previous: str, case: U32) -> None:
        is_suffix: Bool = affix[0]
        stem: str = peel(word, affix)
        size: Int = len(stem)
        name: str = " ".join((affix[1], affix[3], *affix[2]))
        self.atoms[0] = 1 + is_suffix
        self.atoms[1] = mix(hash_part(name, 0, len(name)), is_suffix) | 1
        self.atoms[2] = hash_part(previous, 0, len(previous))
        self.atoms[3] = case
        self.atoms[4] = hash_part(stem, 0, size)
        self.atoms[5] = min(size, 8)
        self.atoms[6] = 1 + self.ratings.get(stem, 0)
        self.atoms[7] = 1 + self.ratings.get(word, 0)
        step: Int
        for step in range(4):
            self.atoms[(12 if is_suffix else 8) + step] = hash_part(stem, 0, step + 1)
            self.atoms[(8 if is_suffix else 12) + step] = hash_part(stem, size - step - 1, size)
        self.describe_known_part(stem, is_suffix, 16)
        self.describe_known_part(stem, not is_suffix, 19)

    @cython.cfunc
    def describe_known_part(self, stem: str, at_end: Bool, first: Int) -> None:
        size: Int = len(stem)
        rating: U32 = 0
        while size > 1 and not rating:
            size -= 1
            rating = self.ratings.get(stem[len(stem) - size :] if at_end else stem[:size], 0)
        rest: str = stem[: len(stem) - size] if at_end else stem[size:]
        self.atoms[first] = 1 + min(size, 6) * (rating != 0)
        self.atoms[first + 1] = hash_part(rest, 0, len(rest)) if rating and len(rest) < 5 else 1
        self.atoms[first + 2] = 1 + rating


def peel(word: str, affix: Affix) -> str:
    """The stem that is left."""
    is_suffix, letters, _, restored = affix
    return (
        word[: len(word) - len(letters)] + restored
        if is_suffix
        else restored + word[len(letters) :]
    )
