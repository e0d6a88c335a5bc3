"""Scores one model or two, with how far the scores can be trusted and what the errors are."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordseam.corpus import Corpus, Paths, Reading, gather
from wordseam.document import Document
from wordseam.errors import WordseamError
from wordseam.evaluation import scores_of
from wordseam.files import StrPath, write_file
from wordseam.scoring import LEVELS, Scores, unit_starts
from wordseam.tokenizer import Tokenizer
from wordseam.tools.differences import Difference, differences
from wordseam.tools.page import render

RESAMPLES = 2000
# Neighbouring sentences are not independent, and fewer blocks keep a large corpus quick.
MOST_BLOCKS = 500
MOST_EXAMPLES = 20


@dataclass(frozen=True)
class Result:
    name: str
    scores: Scores
    intervals: dict[str, tuple[float, float]]
    """By level, the range of F1 in 95% of bootstrap resamples."""
    differences: list[Difference]


@dataclass(frozen=True)
class Comparison:
    files: list[str]
    results: list[Result]
    p_values: dict[str, float]
    """For two models, by level: two-sided, from a paired bootstrap."""

    def as_dict(self) -> dict[str, Any]:
        models = [
            {"name": each.name, "scores": each.scores.as_dict(), "intervals": each.intervals}
            | {"differences": [difference.as_dict() for difference in each.differences]}
            for each in self.results
        ]
        return {"files": self.files, "models": models, "p_values": self.p_values}

    def save(self, path: StrPath) -> None:
        """Writes an HTML page that needs no other file."""
        write_file(path, [render(self.as_dict()).encode(errors="replace")])


def compare(
    tokenizers: Tokenizer | Sequence[Tokenizer],
    gold: Corpus,
    format: str | None = None,
    *,
    joiner: str = "",
    raw: Paths = (),
    encoding: str | None = None,
) -> Comparison:
    given = [tokenizers] if isinstance(tokenizers, Tokenizer) else list(tokenizers)
    if not 1 <= len(given) <= 2:
        raise WordseamError(f"{len(given)} models were given; give one or two")
    corpus, files = gather(gold, Reading(format, joiner, raw, encoding))
    results, resampled = [], []
    for tokenizer in given:
        predicted = tokenizer(corpus.text)
        resampled.append(f1 := resampled_f1(corpus, predicted))
        lows, highs = np.percentile(f1, (2.5, 97.5), axis=1).tolist()
        results.append(
            Result(
                tokenizer.model.about.get("name", ""),
                scores_of(tokenizer, corpus, predicted, files),
                dict(zip(LEVELS, zip(lows, highs, strict=True), strict=True)),
                differences(corpus, predicted, MOST_EXAMPLES),
            )
        )
    if len(given) == 1:
        return Comparison(files, results, {})
    gains = resampled[1] - resampled[0]
    rarer = np.minimum((gains <= 0).sum(axis=1), (gains >= 0).sum(axis=1))
    p_values = np.minimum(2 * (rarer + 1) / (RESAMPLES + 1), 1)
    if len(corpus.sentence_ends) < 10:  # So few sentences resample to the same verdict by chance.
        p_values = np.maximum(p_values, 2.0 ** (1 - len(corpus.sentence_ends)))
    return Comparison(files, results, dict(zip(LEVELS, p_values.tolist(), strict=True)))


def resampled_f1(gold: Document, predicted: Document) -> NDArray[np.float64]:
    """By level and resample. The seed is fixed, so two models meet the same resamples."""
    starts = gold.sentence_spans[:, 0]
    bounds = starts[:: -(-len(starts) // MOST_BLOCKS)][1:]
    blocks = len(bounds) + 1
    draws = np.random.RandomState(0).multinomial(blocks, np.full(blocks, 1 / blocks), RESAMPLES)
    rows = []
    for level in unit_starts(gold, predicted):
        correct, ours, theirs = (
            draws @ np.bincount(bounds.searchsorted(each, "right"), minlength=blocks)
            for each in level
        )
        rows.append(200 * correct / np.maximum(ours + theirs, 1))
    return np.array(rows)
