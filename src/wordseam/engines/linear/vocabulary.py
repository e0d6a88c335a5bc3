"""A corpus's words with their counts, and the ratings that each stage draws from them."""

from dataclasses import dataclass, field
from enum import IntEnum
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordseam.engines.linear._kernel import Table, lexicon_entries, profile_keys


class Count(IntEnum):
    """The rows of `Vocabulary.counts`."""

    TOKEN = 0
    PART = 1  # as a word of a multiword token
    OPENS = 2  # as a sentence's first word
    CLOSES = 3  # as its last
    DOTTED = 4  # before a full stop
    ABBREVIATES = 5  # before a full stop that does not end the sentence
    LOWER = 6  # in lower case, in mid-sentence
    CAPITAL = 7  # with a capital, in mid-sentence
    LISTED = 8  # in a list of abbreviations


@dataclass(frozen=True)
class Vocabulary:
    lines: str = ""
    """A folded word a line."""
    counts: NDArray[np.uint32] = field(default_factory=lambda: np.zeros((len(Count), 0), np.uint32))

    @property
    def words(self) -> list[str]:
        return self.lines.split("\n")[:-1]

    def only(self, wanted: NDArray[Any]) -> "Vocabulary":
        lines = "".join(word + "\n" for word in compress(self.words, wanted.tolist()))
        return Vocabulary(lines, np.ascontiguousarray(self.counts[:, wanted]))

    def as_lexicon(self) -> tuple[str, NDArray[Any]]:
        """For the token stage: the tokens, ranked by count and tagged if only listed."""
        tokens, listed = self.counts[[Count.TOKEN, Count.LISTED]]
        ranks = steps(tokens, 1, 2, 4, 12, 40, 160, 640)
        return self.lines, np.where(tokens, ranks, (listed > 0) * (1 + 16))

    def entries(self) -> tuple[NDArray[Any], NDArray[Any]]:
        return lexicon_entries(*self.as_lexicon(), is_listed=False)

    def word_ratings(self) -> NDArray[Any]:
        """For the word stage: how often each word stands alone, and within multiword tokens."""
        tokens, parts = self.counts[[Count.TOKEN, Count.PART]]
        ratings: NDArray[Any] = steps(tokens, 1, 2, 6) * 4 + steps(parts, 1, 2, 6)
        return ratings

    def records(self) -> Table:
        """For the sentence stage: four bits for each of `kernel.edges.RATINGS`."""
        tokens, _, opens, closes, dotted, abbreviates, lower, capital, listed = self.counts
        ratings = [
            1 + steps(tokens, 1, 2, 4, 8, 16, 64, 256),
            rate(opens, tokens, 0.06),
            rate(closes, tokens, 0.06),
            rate(abbreviates, dotted, 0.2),
            rate(capital, lower + capital, 0.2),
            listed > 0,
        ]
        packed = sum(rating.astype(np.uint32) << 4 * at for at, rating in enumerate(ratings))
        return Table(profile_keys(self.lines), packed * (tokens + listed > 0))


def steps(counts: NDArray[Any], *thresholds: float) -> NDArray[Any]:
    """How many of the thresholds each count reaches."""
    return np.searchsorted(thresholds, counts, side="right")


def rate(hits: NDArray[Any], trials: NDArray[Any], prior: float) -> NDArray[Any]:
    """A smoothed rate on a scale from 1 to 12, or 0 without trials."""
    thresholds = (0.002, 0.005, 0.012, 0.025, 0.05, 0.1, 0.18, 0.3, 0.5, 0.7, 0.88)
    return np.where(trials, 1 + steps((hits + prior) / (trials + 1.0), *thresholds), 0)
