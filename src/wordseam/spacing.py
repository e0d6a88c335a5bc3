"""Puts tokens back into running text, as a model has learned to."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

from wordseam.catalogue import BUILT_IN, GENERAL
from wordseam.document import WHITESPACE, Document, Gap, Token
from wordseam.engines import Engine, load_engine
from wordseam.scripts import UNSPACED_SCRIPT, WIDE_STOPS

IS_UNSPACED = regex.compile(UNSPACED_SCRIPT)


@cache
def general_engine() -> Engine:
    return load_engine(BUILT_IN.open(GENERAL))


def detokenized(lines: Iterable[Iterable[str]], engine: Engine, is_general: bool) -> list[str]:
    """Each list of tokens as text."""
    given = [[Token(bare) for t in line if (bare := t.strip(WHITESPACE))] for line in lines]
    document = Document.from_sentences(given)
    joins = engine.joins(document)
    if joins is None or is_general:
        # The general model knows only a few of the scripts that have no spaces.
        left, right = edge_characters(document)
        joins = learned_joins(document, engine) | (are_unspaced(left) & are_unspaced(right))
        joins[document.sentence_ends - 1] = False
    texts = iter(closed_up(document, joins).sentences)
    return [next(texts) if line else "" for line in given]


def respaced(document: Document, engine: Engine | None = None) -> Document:
    """Guesses which of a corpus's spaces were not in its text.

    A model that saw a space after every token would learn nothing but to split at spaces.
    """
    left, right = edge_characters(document)
    are_words = np.array([*map(str.isalnum, left)], bool) & np.array(
        [*map(str.isalnum, right)], bool
    )
    joins = learned_joins(document, engine) & ~are_words | are_unspaced(left) | are_unspaced(right)
    lasts = document.sentence_ends - 1
    joins[lasts] = [left[token] in WIDE_STOPS for token in lasts]
    joins &= (document.gaps == Gap.SPACE) & (
        np.roll(document.spans[:, 0], -1) == document.spans[:, 1] + 1
    )
    return replace(closed_up(document, joins), spacing="rebuilt")


def learned_joins(document: Document, engine: Engine | None) -> NDArray[np.bool_]:
    joins = engine and engine.joins(document)
    return np.asarray(general_engine().joins(document) if joins is None else joins)


def edge_characters(document: Document) -> tuple[list[str], list[str]]:
    """Those on each side of the gap after each token."""
    starts, ends = document.spans.T
    at = document.text.__getitem__
    return [*map(at, (ends - 1).tolist())], [*map(at, np.roll(starts, -1).tolist())]


def are_unspaced(characters: Sequence[str]) -> NDArray[np.bool_]:
    unspaced = set(filter(IS_UNSPACED.match, set(characters)))
    return np.fromiter(map(unspaced.__contains__, characters), bool)


def closed_up(document: Document, joins: NDArray[np.bool_]) -> Document:
    """Without the one space that follows each of these tokens."""
    codes = np.frombuffer(document.text.encode("utf-32-le", "surrogatepass"), "<u4")
    text = np.delete(codes, document.spans[joins, 1]).tobytes().decode("utf-32-le", "surrogatepass")
    return replace(document, text=text, spans=document.spans - (joins.cumsum() - joins)[:, None])
