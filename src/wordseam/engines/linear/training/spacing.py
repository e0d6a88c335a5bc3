"""Trains the spacing stage."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from wordseam.document import Document, Gap, Token
from wordseam.engines.linear._kernel import SPACING_ATOMS, Spacer, Spans
from wordseam.engines.linear.parameters import Parameters
from wordseam.engines.linear.training import recipes
from wordseam.engines.linear.training.fitting import Examples, Fitting
from wordseam.engines.linear.training.samples import Fold

# Where words hardly ever touch, one in this many of the spaces between them is example enough.
PLAIN_STEP = 8
RARELY = 0.01
LEANING_MARKS = frozenset("\"'“”„‘’()[]")
APOSTROPHES = frozenset("'’")


def train_spacing(start: Parameters, folds: Sequence[Fold], fitting: Fitting) -> Parameters:
    examples = Examples(recipes.SPACING, start.spacing)
    scorer = examples.start.scorer(SPACING_ATOMS)
    spaced = [fold for fold in folds if fold.original.document.spacing == "given"]
    unmarked = unmarked_marks(spaced)
    for fold in spaced:
        document = fold.original.document
        for text, is_extra in ((document, False), (contractions(document), True)):
            # Every other group holds two sentences, as a line of tokens may.
            ends = np.union1d(np.delete(text.sentence_ends, np.s_[::3]), len(text.spans))
            gaps, is_word = text.gaps, np.fromiter(map(str.isalpha, forms := text.tokens), bool)
            is_plain, touches = is_word & np.roll(is_word, -1), gaps == Gap.NONE
            is_unmarked = np.fromiter(map(unmarked[fold.group].__contains__, forms), bool)
            is_wanted = (gaps < Gap.BLANK_LINE) & ~is_unmarked & ~np.roll(is_unmarked, -1)
            is_wanted[ends[ends > 0] - 1] = False
            if np.sum(is_plain & touches) <= RARELY * np.sum(is_plain):
                is_wanted &= ~is_plain | touches | (np.arange(len(gaps)) % PLAIN_STEP == 0)
            tokens = np.flatnonzero(is_wanted & touches if is_extra else is_wanted)
            slots = Spacer(Spans(text.text, text.spans), ends, scorer).features(tokens)
            examples.add(slots, touches[tokens], group=fold.group)
    return replace(start, spacing=examples.fit(fitting))


def unmarked_marks(folds: Sequence[Fold]) -> Mapping[int, set[str]]:
    """By group, the marks that mostly have a space on both sides, which no writer gives them."""
    balances: dict[int, Counter[str]] = {fold.group: Counter() for fold in folds}
    for fold in folds:
        document = fold.original.document
        touches = document.gaps == Gap.NONE
        tokens, is_attached = document.tokens, touches | np.roll(touches, 1)
        for at in compress(range(len(tokens)), map(LEANING_MARKS.__contains__, tokens)):
            balances[fold.group][tokens[at]] += -1 if is_attached[at] else 1
    return {group: set(+balance) for group, balance in balances.items()}


def contractions(document: Document) -> Document:
    """Tokens like `don't` as their words, since people often have `do` and `n't` to join."""
    sentences = []
    for token, words in document.multiwords.items():
        form = document.text[slice(*document.spans[token])]
        if "".join(words) == form and not APOSTROPHES.isdisjoint(form):
            sentences.append([*(Token(word, "") for word in words[:-1]), Token(words[-1])])
    return Document.from_sentences(sentences)
