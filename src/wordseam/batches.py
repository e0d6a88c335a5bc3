"""Segments many texts as one, so that short ones cost little and threads seldom need the GIL.

Blank lines keep the texts apart, since no decision looks past one.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeVar, get_args

import numpy as np

from wordseam._kernel import split_among
from wordseam.document import Document, Offsets
from wordseam.errors import WordseamError
from wordseam.segmenter import Segmenter

Unit = Literal["tokens", "words", "sentences"]
Item = TypeVar("Item", str, list[str])

BATCH_CHARACTERS = 1 << 18
BATCH_TEXTS = 2048
SEPARATOR = "\n\n"


def batches(texts: Iterable[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for text in texts:
        batch.append(text)
        size += len(text)
        if size >= BATCH_CHARACTERS or len(batch) == BATCH_TEXTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def documents(segmenter: Segmenter, texts: list[str]) -> list[Document]:
    return split_among(texts, len(SEPARATOR), segmenter.document(SEPARATOR.join(texts)))


def check_unit(unit: str) -> None:
    if unit not in get_args(Unit):
        raise WordseamError(f"unit is {unit!r}; choose from {', '.join(get_args(Unit))}")


def units(segmenter: Segmenter, texts: Sequence[str], unit: Unit) -> tuple[Document, Offsets]:
    """A Document whose words are the units, and the token at which each text's end."""
    whole = segmenter.document(SEPARATOR.join(texts), unit == "sentences", unit == "words")
    if unit == "sentences":
        whole.spans, whole.sentence_ends = whole.sentence_spans, whole.sentence_ends[:0]
    following = np.cumsum(np.fromiter(map(len, texts), np.int64) + len(SEPARATOR))
    return whole, np.searchsorted(whole.spans[:, 0], following)
