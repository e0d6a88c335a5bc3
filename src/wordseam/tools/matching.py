"""Finds the models that tokenize most like a corpus."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordseam.catalogue import BUILT_IN, Catalogue, list_models
from wordseam.corpus import Corpus, Paths, Reading, gather
from wordseam.document import Document, even_sample
from wordseam.evaluation import scores_of
from wordseam.files import StrPath
from wordseam.scoring import Scores, distance, matching_spans
from wordseam.tokenizer import Tokenizer
from wordseam.tools.differences import Difference, differences, word_places

SAMPLE_TOKENS = 15_000
MAIN_DIFFERENCES = 5


@dataclass(frozen=True)
class Match:
    name: str
    licence: str
    scores: Scores
    """Their signature says `seen_in_training` if the model has an unfair advantage."""
    differences: list[Difference]

    def as_dict(self) -> dict[str, Any]:
        return {
            **vars(self),
            "scores": self.scores.as_dict(),
            "differences": [each.as_dict() for each in self.differences],
        }


def match(
    corpus: Corpus,
    format: str | None = None,
    *,
    top: int = 10,
    commercial: bool = False,
    catalogue: StrPath | None = None,
    joiner: str = "",
    raw: Paths = (),
    encoding: str | None = None,
) -> list[Match]:
    """The best models first, on an even sample of a large corpus."""
    whole, files = gather(corpus, Reading(format, joiner, raw, encoding))
    gold = even_sample(whole, SAMPLE_TOKENS)
    source = BUILT_IN if catalogue is None else Catalogue(Path(catalogue))
    entries = list_models(commercial=commercial, catalogue=catalogue)
    errors = {
        e["code"]: rough_distance(gold, Tokenizer(source.open(e["code"]))(gold.text))
        for e in entries
    }
    matches = []
    for entry in sorted(entries, key=lambda entry: errors[entry["code"]])[:top]:
        tokenizer = Tokenizer(source.open(entry["code"]))
        predicted = tokenizer(gold.text)
        scores = scores_of(tokenizer, gold, predicted, files)
        main = differences(gold, predicted)[:MAIN_DIFFERENCES]
        matches.append(Match(entry["name"], entry["licence"], scores, main))
    return sorted(matches, key=lambda each: each.scores.distance)


def rough_distance(gold: Document, predicted: Document) -> float:
    """Close to `Scores.distance`, and much faster."""
    tokens = matching_spans(gold.spans, predicted.spans)
    sentences = matching_spans(gold.sentence_spans, predicted.sentence_spans)
    wrong_words = 150 * sum(1 for _ in word_places(gold, predicted)) / tokens.gold
    return distance(tokens.f1, sentences.f1, tokens.f1 - wrong_words)
