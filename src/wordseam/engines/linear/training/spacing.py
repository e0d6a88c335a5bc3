"""Trains the spacing stage."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from wordseam.document import Document, Gap, Token
from wordseam.engines.linear._kernel import SPACING_ATOMS, Spacer, Spans
from wordseam.engines.linear.parameters import Array, Parameters
from wordseam.engines.linear.training import recipes
from wordseam.engines.linear.training.fitting import Examples, Fitting
from wordseam.engines.linear.training.misprints import (
    DOUBLE_QUOTES,
    marks_by_sentence,
    misplaced,
    unmarked_marks,
)
from wordseam.engines.linear.training.samples import Fold

# Where words hardly ever touch, one in this many of the spaces between them is example enough.
PLAIN_STEP = 8
RARELY = 0.01
APOSTROPHES = frozenset("'’")
# What opens a quotation in one language closes it in another.
QUOTE_PAIRS = ("„“", "„”", "””", "“”", "»«", "‚‘", "‘’", "’’")


def train_spacing(start: Parameters, folds: Sequence[Fold], fitting: Fitting) -> Parameters:
    examples = Examples(recipes.SPACING, start.spacing)
    scorer = examples.start.scorer(SPACING_ATOMS)
    spaced = [fold for fold in folds if fold.original.document.spacing == "given"]
    unmarked, random = unmarked_marks(spaced), Random(fitting.seed)
    for fold in spaced:
        document = fold.original.document
        joined = contractions(document)
        for text in (document, joined, requoted(document, random)):
            # Every other group holds two sentences, as a line of tokens may.
            ends = np.union1d(np.delete(text.sentence_ends, np.s_[::3]), len(text.spans))
            is_wanted, touches = telling_edges(text, unmarked[fold.group]), text.gaps == Gap.NONE
            is_wanted[ends[ends > 0] - 1] = False
            tokens = np.flatnonzero(is_wanted & touches if text is joined else is_wanted)
            slots = Spacer(Spans(text.text, text.spans), ends, scorer).features(tokens)
            examples.add(slots, touches[tokens], group=fold.group)
    return replace(start, spacing=examples.fit(fitting))


def telling_edges(text: Document, unmarked: set[str]) -> Array:
    """For each token, whether the edge after it is worth learning from."""
    gaps, forms = text.gaps, text.tokens
    is_word = np.fromiter(map(str.isalpha, forms), bool)
    is_plain, touches = is_word & np.roll(is_word, -1), gaps == Gap.NONE
    is_doubtful = np.fromiter(map(unmarked.__contains__, forms), bool)
    is_doubtful[list(misplaced(text))] = True
    is_wanted: Array = (gaps < Gap.BLANK_LINE) & ~is_doubtful & ~np.roll(is_doubtful, -1)
    if np.sum(is_plain & touches) <= RARELY * np.sum(is_plain):
        is_wanted &= ~is_plain | touches | (np.arange(len(gaps)) % PLAIN_STEP == 0)
    return is_wanted


def requoted(document: Document, random: Random) -> Document:
    """The sentences that hold one quotation, with the marks of other languages around it."""
    sentences, touches = list(document.by_sentence()), document.gaps == Gap.NONE
    quoting = []
    for number, first, _, marks in marks_by_sentence(document, DOUBLE_QUOTES):
        if len(marks) == 2 and touches[marks[0]] and touches[marks[1] - 1]:
            sentence = sentences[number]
            for at, mark in zip(marks, random.choice(QUOTE_PAIRS), strict=True):
                sentence[at - first] = sentence[at - first]._replace(form=mark)
            quoting.append(sentence)
    return Document.from_sentences(quoting)


def contractions(document: Document) -> Document:
    """Tokens like `don't` as their words, since people often have `do` and `n't` to join."""
    sentences = []
    for token, words in document.multiwords.items():
        form = document.text[slice(*document.spans[token])]
        if "".join(words) == form and not APOSTROPHES.isdisjoint(form):
            sentences.append([*(Token(word, "") for word in words[:-1]), Token(words[-1])])
    return Document.from_sentences(sentences)
