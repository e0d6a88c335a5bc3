"""Trains the spacing stage."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordseam.document import Document, Gap, Token
from wordseam.engines.linear._kernel import SPACING_ATOMS, Spacer, Spans
from wordseam.engines.linear.parameters import Parameters
from wordseam.engines.linear.training import recipes
from wordseam.engines.linear.training.fitting import Examples
from wordseam.engines.linear.training.samples import Fold

# Where words hardly ever touch, one in this many of the spaces between them is example enough.
PLAIN_STEP = 8
RARELY = 0.01
APOSTROPHES = frozenset("'’")


def train_spacing(start: Parameters, folds: Sequence[Fold], seed: int) -> Parameters:
    examples = Examples(recipes.SPACING, start.spacing)
    scorer = examples.start.scorer(SPACING_ATOMS)
    for fold in folds:
        document = fold.original.document
        if document.spacing != "given":
            continue
        for text, is_extra in ((document, False), (contractions(document), True)):
            # Every other group holds two sentences, as a line of tokens may.
            ends = np.union1d(np.delete(text.sentence_ends, np.s_[::3]), len(text.spans))
            gaps, is_word = text.gaps, np.array([token.isalpha() for token in text.tokens], bool)
            is_plain, touches = is_word & np.roll(is_word, -1), gaps == Gap.NONE
            is_wanted = gaps < Gap.BLANK_LINE
            is_wanted[ends[ends > 0] - 1] = False
            if np.sum(is_plain & touches) <= RARELY * np.sum(is_plain):
                is_wanted &= ~is_plain | touches | (np.arange(len(gaps)) % PLAIN_STEP == 0)
            tokens = np.flatnonzero(is_wanted & touches if is_extra else is_wanted)
            slots = Spacer(Spans(text.text, text.spans), ends, scorer).features(tokens)
            examples.add(slots, touches[tokens], group=fold.group)
    return replace(start, spacing=examples.fit(seed))


def contractions(document: Document) -> Document:
    """Tokens like `don't` as their words, since people often have `do` and `n't` to join."""
    sentences = []
    for token, words in document.multiwords.items():
        form = document.text[slice(*document.spans[token])]
        if "".join(words) == form and not APOSTROPHES.isdisjoint(form):
            sentences.append([*(Token(word, "") for word in words[:-1]), Token(words[-1])])
    return Document.from_sentences(sentences)
