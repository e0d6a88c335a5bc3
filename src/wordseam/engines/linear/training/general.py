"""Trains the general model on many corpora, keeping what they agree on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wordseam.document import Document, Gap
from wordseam.engines import Lesson
from wordseam.engines.linear._kernel import describe_character
from wordseam.engines.linear.parameters import GateTables, Parameters, Staged, WordList
from wordseam.engines.linear.training.counting import count_words
from wordseam.engines.linear.training.fitting import Fitting
from wordseam.engines.linear.training.gating import learn_gate
from wordseam.engines.linear.training.recipes import hastened
from wordseam.engines.linear.training.samples import Fold, make_folds
from wordseam.engines.linear.training.sentences import train_sentences
from wordseam.engines.linear.training.spacing import train_spacing
from wordseam.engines.linear.training.tokens import train_tokens
from wordseam.engines.linear.vocabulary import Vocabulary

SCRIPTS = 256


def train_general(lessons: Sequence[Lesson], seed: int = 0) -> dict[str, Any]:
    """It splits no multiword tokens and joins across no spaces: those belong to a language."""
    gate = GateTables()
    unspaced, token_folds, sentence_folds = [], [], []
    for group, lesson in enumerate(lessons, 1):
        corpus = lesson.corpus
        touching = np.mean(corpus.gaps == Gap.NONE)
        folds = general_folds(lesson, group, keep_vocabulary=bool(touching > 0.5))
        if touching > 0.5:
            unspaced.append(corpus)
            opened = learn_gate(corpus, GateTables()).opened
            gate.opened[:SCRIPTS] |= opened[:SCRIPTS] & scripts_used_by(corpus)
        if touching > 0.02:
            token_folds += folds
        if is_punctuated(corpus):
            sentence_folds += folds
    parameters = train_tokens(Parameters(gate=gate), token_folds, Fitting(seed))
    parameters = hastened(train_sentences(parameters, sentence_folds, Fitting(seed)))
    parameters = train_spacing(parameters, token_folds, Fitting(seed))
    return replace(
        parameters,
        is_everyday=True,
        edges=softened(parameters.edges, 0.8),
        unspaced=softened(parameters.unspaced, 0.5),
        fallback=unspaced_words(unspaced, gate),
    ).parts()


def softened(staged: Staged, share: float) -> Staged:
    """The same decisions, held less firmly: a better start where corpora disagree most."""
    quick, full = (
        replace(weights, values=np.rint(weights.values * share).astype(np.int16))
        for weights in (staged.quick, staged.full)
    )
    return Staged(quick, full, [round(score * share) for score in staged.unsure])


def general_folds(lesson: Lesson, group: int, keep_vocabulary: bool) -> list[Fold]:
    """Half the folds go without a vocabulary, as the general model itself will."""
    _, folds = make_folds(lesson.corpus, Vocabulary(), lesson.abbreviations, lesson.seed + group)
    return [
        replace(
            fold,
            group=group,
            vocabulary=fold.vocabulary if keep_vocabulary or number % 2 else Vocabulary(),
        )
        for number, fold in enumerate(folds)
    ]


def scripts_used_by(corpus: Document) -> np.ndarray:
    """Those that make up at least 2% of the text, digits aside."""
    counts = np.bincount([describe_character(each)[1] for each in corpus.text], minlength=SCRIPTS)
    return (counts >= 0.02 * len(corpus.text)) & (np.arange(SCRIPTS) > 1)


def is_punctuated(corpus: Document) -> bool:
    return bool(np.mean([not sentence[-1].isalnum() for sentence in corpus.sentences]) > 0.6)


def unspaced_words(corpora: Sequence[Document], gate: GateTables) -> WordList:
    if not corpora:
        return WordList()
    vocabulary, _ = count_words(corpora, Vocabulary(), ())
    scripts = [describe_character(word[0])[1] for word in vocabulary.words]
    lines, values = vocabulary.only(gate.opened[scripts] > 0).as_lexicon()
    return WordList(lines, values.astype(np.uint16))
