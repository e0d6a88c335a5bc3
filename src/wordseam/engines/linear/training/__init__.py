"""Trains the linear engine: the gate, then tokens, sentences and words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from wordseam.engines import Lesson
from wordseam.engines.linear._kernel import describe_character
from wordseam.engines.linear.parameters import Parameters, WordList
from wordseam.engines.linear.training.fitting import Fitting
from wordseam.engines.linear.training.gating import learn_gate
from wordseam.engines.linear.training.lexicons import pack_lexicon
from wordseam.engines.linear.training.recipes import hastened
from wordseam.engines.linear.training.samples import Fold, make_folds
from wordseam.engines.linear.training.sentences import train_sentences
from wordseam.engines.linear.training.spacing import train_spacing
from wordseam.engines.linear.training.tokens import train_tokens
from wordseam.engines.linear.training.words import train_words
from wordseam.errors import WordseamError

# With this many tokens in the general model's unspaced scripts, a corpus does without its words.
OWN_WORDS = 5000
MOST_CAUTION = 2

Stage = Callable[[Parameters, Sequence[Fold], Fitting], Parameters]


@dataclass(frozen=True)
class Settings:
    caution: float = 0
    """How much slower to be in ending a sentence where there is neither a stop nor a line break.

    Treebanks run headings and list items on into the next sentence. In everyday text those have a
    line of their own, so most such ends that a treebank teaches would be false. Any caution
    also brings in the rules of `kernel/everyday.py`.
    """
    hasty: bool = False
    """Whether the quick scorers decide more cases alone."""
    pruned: bool = False
    """Whether to drop the small changes to the weights of rare features, which halves the file."""

    def __post_init__(self) -> None:
        if not 0 <= self.caution <= MOST_CAUTION:
            raise WordseamError(f"caution is {self.caution}; give 0 to {MOST_CAUTION}")


def train(engine: str, lesson: Lesson, settings: Settings) -> dict[str, Any]:
    base = Parameters.from_parts(lesson.base.parts) if lesson.base else Parameters()
    vocabulary, folds = make_folds(
        lesson.corpus, base.vocabulary, lesson.abbreviations, lesson.seed
    )
    gate = learn_gate(lesson.corpus, base.gate)
    scripts = [describe_character(token[0])[1] for token in lesson.corpus.tokens]
    has_own_words = np.count_nonzero(base.gate.opened[scripts]) >= OWN_WORDS
    parameters = replace(
        base,
        gate=gate,
        fallback=WordList() if has_own_words else base.fallback,
        vocabulary=vocabulary,
        lexicon=pack_lexicon(lesson.lexicon, base.lexicon),
    )
    cautiously = partial(train_sentences, caution=settings.caution)
    stages: list[Stage] = [train_tokens, cautiously, train_words, train_spacing]
    for done, stage in enumerate(stages, 1):
        lesson.progress(done / (len(stages) + 1))
        parameters = stage(parameters, folds, Fitting(lesson.seed, settings.pruned))
    return (hastened(parameters) if settings.hasty else parameters).parts()
