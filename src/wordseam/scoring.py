"""Scores a segmentation against gold, by the rules of the CoNLL 2018 shared task."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np

from wordseam.document import BLANKS, Document, Offsets

LEVELS = ("tokens", "sentences", "words")
# There are far fewer sentences than tokens, and their F1 varies far more.
SENTENCE_WEIGHT = 0.1


@dataclass(frozen=True)
class Counts:
    """How many units were right, of those predicted and those in gold. Rates are percentages."""

    correct: int = 0
    predicted: int = 0
    gold: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.correct + other.correct, self.predicted + other.predicted, self.gold + other.gold
        )

    @property
    def precision(self) -> float:
        return 100 * self.correct / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return 100 * self.correct / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 200 * self.correct / max(self.predicted + self.gold, 1)

    def as_dict(self) -> dict[str, float]:
        return {"precision": self.precision, "recall": self.recall, "f1": self.f1} | asdict(self)


@dataclass(frozen=True)
class Scores:
    """Counts at each level, and a signature that says what was measured and how."""

    tokens: Counts = Counts()
    sentences: Counts = Counts()
    words: Counts = Counts()
    characters: Counts = Counts()
    """Characters labelled as beginning a token, inside one, or outside all."""
    signature: str = ""

    def __add__(self, other: "Scores") -> "Scores":
        return Scores(
            self.tokens + other.tokens,
            self.sentences + other.sentences,
            self.words + other.words,
            self.characters + other.characters,
            self.signature,
        )

    @property
    def character_accuracy(self) -> float:
        return self.characters.recall

    @property
    def character_error_rate(self) -> float:
        return 100 - self.character_accuracy

    @property
    def distance(self) -> float:
        return distance(self.tokens.f1, self.sentences.f1, self.words.f1)

    def as_dict(self) -> dict[str, Any]:
        return {
            "tokens": self.tokens.as_dict(),
            "sentences": self.sentences.as_dict(),
            "words": self.words.as_dict(),
            "characters": {
                "accuracy": self.character_accuracy,
                "error_rate": self.character_error_rate,
            },
            "signature": self.signature,
        }


def distance(tokens: float, sentences: float, words: float) -> float:
    """The three F1 scores in one figure, to rank models by. 0 is full agreement."""
    return 200 - tokens - words + SENTENCE_WEIGHT * (100 - sentences)


def score(gold: Document, predicted: Document) -> Scores:
    """Compares two segmentations of the same text."""
    length = len(gold.text)
    agreeing = int(np.sum(gold.character_labels() == predicted.character_labels()))
    tokens, sentences, words = (Counts(*map(len, each)) for each in unit_starts(gold, predicted))
    return Scores(tokens, sentences, words, Counts(agreeing, length, length))


def unit_starts(gold: Document, predicted: Document) -> list[tuple[Offsets, Offsets, Offsets]]:
    """For each level, where the units start that are correct, that are predicted, and of gold."""
    levels = [
        (shared_starts(ours, theirs), theirs[:, 0], ours[:, 0])
        for ours, theirs in (
            (gold.spans, predicted.spans),
            (gold.sentence_spans, predicted.sentence_spans),
        )
    ]
    if not (gold.multiwords or predicted.multiwords):
        return [*levels, levels[0]]
    sides = word_list(predicted), word_list(gold)
    in_predicted, in_gold = (np.array([word.start for word in side], np.int64) for side in sides)
    return [*levels, (np.fromiter(matching_words(*sides[::-1]), np.int64), in_predicted, in_gold)]


def shared_starts(gold: Offsets, predicted: Offsets) -> Offsets:
    starts, in_gold, in_predicted = np.intersect1d(gold[:, 0], predicted[:, 0], True, True)
    shared: Offsets = starts[gold[in_gold, 1] == predicted[in_predicted, 1]]
    return shared


def matching_spans(gold: Offsets, predicted: Offsets) -> Counts:
    return Counts(len(shared_starts(gold, predicted)), len(predicted), len(gold))


class Word(NamedTuple):
    """A word, with the span of its whole token."""

    start: int
    end: int
    form: str
    in_multiword: bool


def word_list(document: Document) -> list[Word]:
    words = []
    for index, (start, end) in enumerate(document.spans.tolist()):
        if parts := document.multiwords.get(index):
            words += [Word(start, end, part, True) for part in parts]
        else:
            words.append(Word(start, end, document.text[start:end], False))
    return words


def matching_words(gold: list[Word], predicted: list[Word]) -> Iterator[int]:
    """Their starts. They match by span, or by spelling and order around any multiword token."""
    sides = (gold, predicted)
    at = [0, 0]
    while at[0] < len(gold) and at[1] < len(predicted):
        ours, theirs = gold[at[0]], predicted[at[1]]
        if ours.in_multiword or theirs.in_multiword:
            yield from [ours.start] * common_subsequence(*take_multiword_region(sides, at))
        elif ours == theirs:
            yield ours.start
            at = [at[0] + 1, at[1] + 1]
        else:
            at[ours.start > theirs.start] += 1


def take_multiword_region(sides: tuple[list[Word], list[Word]], at: list[int]) -> list[list[str]]:
    """Advances both cursors over a run of overlapping multiword tokens, and returns its forms."""
    leader = 0 if sides[0][at[0]].in_multiword else 1
    first, other = sides[leader][at[leader]], sides[1 - leader][at[1 - leader]]
    if not other.in_multiword and other.start < first.start:
        at[1 - leader] += 1
    end = first.end
    forms: list[list[str]] = [[], []]
    while True:
        heads = [(sides[side][at[side]], side) for side in (0, 1) if at[side] < len(sides[side])]
        if not any(w.start < end if w.in_multiword else w.end <= end for w, _ in heads):
            return forms
        word, side = min(heads, key=lambda head: head[0].start)
        if word.in_multiword:
            end = max(end, word.end)
        forms[side].append((word.form if word.in_multiword else BLANKS.sub("", word.form)).lower())
        at[side] += 1


def common_subsequence(left: list[str], right: list[str]) -> int:
    lengths = [0] * (len(right) + 1)
    for form in left:
        above = lengths.copy()
        for at, other in enumerate(right):
            lengths[at + 1] = above[at] + 1 if form == other else max(lengths[at], above[at + 1])
    return lengths[-1]
