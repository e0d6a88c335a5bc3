"""Trains the linear engine: the gate, then tokens, sentences and words."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wordseam.document import Gap
from wordseam.engines import Lesson
from wordseam.engines.linear.parameters import Parameters, WordList
from wordseam.engines.linear.training.gating import learn_gate
from wordseam.engines.linear.training.lexicons import pack_lexicon
from wordseam.engines.linear.training.samples import make_folds
from wordseam.engines.linear.training.sentences import train_sentences
from wordseam.engines.linear.training.tokens import train_tokens
from wordseam.engines.linear.training.words import train_words


@dataclass(frozen=True)
class Settings:
    """There are none: the recipes serve every corpus."""


def train(engine: str, lesson: Lesson, settings: Settings) -> dict[str, Any]:
    base = Parameters.from_parts(lesson.base.parts) if lesson.base else Parameters()
    vocabulary, folds = make_folds(
        lesson.corpus, base.vocabulary, lesson.abbreviations, lesson.seed
    )
    gate = learn_gate(lesson.corpus, base.gate)
    is_unspaced = np.mean(lesson.corpus.gaps == Gap.NONE) > 0.5
    parameters = replace(
        base,
        gate=gate,
        fallback=WordList() if is_unspaced else base.fallback,
        vocabulary=vocabulary,
        lexicon=pack_lexicon(lesson.lexicon, base.lexicon),
    )
    stages = (train_tokens, train_sentences, train_words)
    for done, stage in enumerate(stages, 1):
        lesson.progress(done / (len(stages) + 1))
        parameters = stage(parameters, folds, lesson.seed)
    return parameters.parts()
