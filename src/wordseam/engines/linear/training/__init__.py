"""Trains the linear engine: the gate, then tokens, sentences and words."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wordseam.engines import Lesson
from wordseam.engines.linear._kernel import describe_character
from wordseam.engines.linear.parameters import Parameters, WordList
from wordseam.engines.linear.training.gating import learn_gate
from wordseam.engines.linear.training.lexicons import pack_lexicon
from wordseam.engines.linear.training.samples import make_folds
from wordseam.engines.linear.training.sentences import train_sentences
from wordseam.engines.linear.training.tokens import train_tokens
from wordseam.engines.linear.training.words import train_words

# With this many tokens in the general model's unspaced scripts, a corpus does without its words.
OWN_WORDS = 5000


@dataclass(frozen=True)
class Settings:
    """There are none: the recipes serve every corpus."""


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
    stages = (train_tokens, train_sentences, train_words)
    for done, stage in enumerate(stages, 1):
        lesson.progress(done / (len(stages) + 1))
        parameters = stage(parameters, folds, lesson.seed)
    return parameters.parts()
