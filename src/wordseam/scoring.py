"""Scores a segmentation against gold, by the rules of the CoNLL 2018 shared task."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np

from wordseam.document import BLANKS, Document, Offsets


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


def score(gold: Document, predicted: Document) -> Scores:
    """Compares two segmentations of the same text."""
    length = len(gold.text)
    agreeing = int(np.sum(gold.character_labels() == predicted.character_labels()))
    return Scores(
        matching_spans(gold.spans, predicted.spans),
        matching_spans(gold.sentence_spans, predicted.sentence_spans),
        matching_words(word_list(gold), word_list(predicted)),
        Counts(agreeing, length, length),
    )


def matching_spans(gold: Offsets, predicted: Offsets) -> Counts:
    _, in_gold, in_predicted = np.intersect1d(gold[:, 0], predicted[:, 0], return_indices=True)
    correct = int(np.sum(gold[in_gold, 1] == predicted[in_predicted, 1]))
    return Counts(correct, len(predicted), len(gold))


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


def matching_words(gold: list[Word], predicted: list[Word]) -> Counts:
    """Words match by span, or by spelling and order wherever either side has a multiword token."""
    sides = (gold, predicted)
    at = [0, 0]
    correct = 0
    while at[0] < len(gold) and at[1] < len(predicted):
        ours, theirs = gold[at[0]], predicted[at[1]]
        if ours.in_multiword or theirs.in_multiword:
            correct += common_subsequence(*take_multiword_region(sides, at))
        elif ours == theirs:
            correct += 1
            at = [at[0] + 1, at[1] + 1]
        else:
            at[ours.start > theirs.start] += 1
    return Counts(correct, len(predicted), len(gold))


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
