"""Spacing that no writer gave a text: it was lost, or made up, while the corpus was built."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, groupby
from typing import NamedTuple

import numpy as np

from wordseam.document import Document, Gap
from wordseam.engines.linear.training.samples import Fold

LEANING_MARKS = frozenset("\"'“”„‘’()[]")
DOUBLE_QUOTES = frozenset('"“”„')
LONG_DASHES = frozenset("—–")


class Marked(NamedTuple):
    """A sentence, its first and last token, and those of its tokens that are certain marks."""

    number: int
    first: int
    last: int
    marks: list[int]


def places_of(tokens: Sequence[str], marks: frozenset[str]) -> list[int]:
    return [*compress(range(len(tokens)), map(marks.__contains__, tokens))]


def marks_by_sentence(document: Document, marks: frozenset[str]) -> Iterator[Marked]:
    bounds, places = np.append(0, document.sentence_ends), places_of(document.tokens, marks)
    for end, own in groupby(places, lambda at: bounds.searchsorted(at + 1)):
        yield Marked(int(end) - 1, int(bounds[end - 1]), int(bounds[end]) - 1, [*own])


def unmarked_marks(folds: Sequence[Fold]) -> Mapping[int, set[str]]:
    """By group, the quotes and brackets that mostly have a space on both sides."""
    balances: dict[int, Counter[str]] = {fold.group: Counter() for fold in folds}
    for fold in folds:
        document = fold.original.document
        touches = document.gaps == Gap.NONE
        tokens, is_attached = document.tokens, touches | np.roll(touches, 1)
        for at in places_of(tokens, LEANING_MARKS):
            balances[fold.group][tokens[at]] += -1 if is_attached[at] else 1
    return {group: set(+balance) for group, balance in balances.items()}


def misplaced(document: Document) -> Iterator[int]:
    """Quotes that stand off from what they enclose, and dashes that lean to the left."""
    touches = document.gaps == Gap.NONE
    for _, first, last, quotes in marks_by_sentence(document, DOUBLE_QUOTES):
        opening, closing = quotes[::2], quotes[1::2]
        if len(quotes) % 2:  # The quotation goes on in another sentence.
            opening, closing = [first] * (quotes[0] == first), [last] * (quotes[-1] == last)
        yield from (at for at in opening if not touches[at])
        yield from (at for at in closing if not touches[at - 1])
    for _, first, last, dashes in marks_by_sentence(document, LONG_DASHES):
        leaning = [at for at in dashes if first < at < last and touches[at - 1] != touches[at]]
        if not touches[leaning].any():  # Spanish opens an aside with one that leans to the right.
            yield from leaning
