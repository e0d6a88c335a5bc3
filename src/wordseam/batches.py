"""Segments many texts as one, so that short ones cost little and threads seldom need the GIL.

Blank lines keep the texts apart, since no decision looks past one.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeVar, get_args

import numpy as np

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


def starts_of(texts: Sequence[str]) -> Offsets:
    """Where each text lies once they are joined, and where one more would."""
    return np.append(0, np.cumsum(np.fromiter(map(len, texts), np.int64) + len(SEPARATOR)))


def documents(segmenter: Segmenter, texts: Sequence[str]) -> list[Document]:
    whole, starts = segmenter.document(SEPARATOR.join(texts)), starts_of(texts)
    tokens = np.searchsorted(whole.spans[:, 0], starts)
    sentences = np.searchsorted(whole.sentence_ends, tokens, side="right")
    spans = whole.spans - np.repeat(starts[:-1], 2 * np.diff(tokens)).reshape(-1, 2)
    ends = whole.sentence_ends - np.repeat(tokens[:-1], np.diff(sentences))
    multiwords: list[dict[int, tuple[str, ...]]] = [{} for _ in texts]
    numbers = np.fromiter(whole.multiwords, np.int64)
    owners = np.searchsorted(tokens, numbers, side="right") - 1
    own_numbers = (numbers - tokens[owners]).tolist()
    for owner, number, words in zip(
        owners.tolist(), own_numbers, whole.multiwords.values(), strict=True
    ):
        multiwords[owner][number] = words
    return list(map(Document, texts, cut(spans, tokens), cut(ends, sentences), multiwords))


def cut(items: Offsets, bounds: Offsets) -> Iterator[Offsets]:
    return map(items.__getitem__, map(slice, bounds[:-1].tolist(), bounds[1:].tolist()))


def check_unit(unit: str) -> None:
    if unit not in get_args(Unit):
        raise WordseamError(f"unit is {unit!r}; choose from {', '.join(get_args(Unit))}")


def units(segmenter: Segmenter, texts: Sequence[str], unit: Unit) -> tuple[Document, Offsets]:
    """A Document whose words are the units, and the token at which each text's end."""
    whole = segmenter.document(SEPARATOR.join(texts), unit == "sentences", unit == "words")
    if unit == "sentences":
        whole.spans, whole.sentence_ends = whole.sentence_spans, whole.sentence_ends[:0]
    return whole, np.searchsorted(whole.spans[:, 0], starts_of(texts)[1:])
