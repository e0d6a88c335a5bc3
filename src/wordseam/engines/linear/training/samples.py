"""Cuts a corpus into folds, each paired with a vocabulary that has not seen it.

A model that met only words it knew would trust its vocabulary too much.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import numpy as np

from wordseam.document import Document
from wordseam.engines.linear.training.augmentation import augment, marks_in
from wordseam.engines.linear.training.counting import count_words
from wordseam.engines.linear.vocabulary import Vocabulary

FOLDS = 20
AUGMENTED_SENTENCES = 150
AUGMENTED_WEIGHT = 0.3


@dataclass(frozen=True)
class Passage:
    document: Document
    """Ends with a sentence of the next fold, if there is one, so that no edge goes untaught."""
    count: int
    """How many of its tokens to learn from."""
    weight: float = 1


@dataclass(frozen=True)
class Fold:
    original: Passage
    augmented: Passage
    vocabulary: Vocabulary
    group: int = 0

    @property
    def passages(self) -> tuple[Passage, Passage]:
        return self.original, self.augmented


def make_folds(
    corpus: Document, inherited: Vocabulary, abbreviations: Sequence[str], seed: int
) -> tuple[Vocabulary, list[Fold]]:
    total = len(corpus.sentence_ends)
    bounds = list(pairwise(np.unique(np.arange(FOLDS + 1) * total // FOLDS).tolist()))
    parts = [corpus.part(first, last) for first, last in bounds]
    whole, hidden = count_words(parts, inherited, abbreviations)
    marks, random = marks_in(corpus), Random(seed)
    folds = []
    for (first, last), part, vocabulary in zip(bounds, parts, hidden, strict=True):
        original = corpus.part(first, min(last + 1, total))
        retyped = augment(
            original.part(0, min(len(original.sentence_ends), AUGMENTED_SENTENCES)), marks, random
        )
        folds.append(
            Fold(
                Passage(original, len(part.spans)),
                Passage(retyped, len(retyped.spans), AUGMENTED_WEIGHT),
                vocabulary,
            )
        )
    return whole, folds
