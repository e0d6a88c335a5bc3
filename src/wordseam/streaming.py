"""Segments a long text piece by piece, with the same result as at once."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from wordseam.document import Document, Gap

BATCH_CHARACTERS = 1 << 17
BATCH_TEXTS = 256


def batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        batch.append(text)
        size += len(text)
        if size >= BATCH_CHARACTERS or len(batch) == BATCH_TEXTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def stream_documents(
    segment: Callable[[str], Document],
    reach: int,
    lines: Iterable[str],
    least: int = BATCH_CHARACTERS,
) -> Iterator[Document]:
    """Yields whole sentences, up to a line break, once `reach` tokens follow them.

    The lines of the `reach` tokens before are kept too, since they bear on what comes next.
    """
    held = ""
    done = 0  # How many of the held tokens were yielded.
    fresh: list[str] = []
    size = 0
    for line in lines:
        fresh.append(line)
        size += len(line)
        # Waiting for as much again as is held keeps the time linear when nothing can be yielded.
        if size < max(least, len(held)) or not line.endswith(("\n", "\r")):
            continue
        document = segment(held := held + "".join(fresh))
        fresh, size = [], 0
        line_ends = np.flatnonzero(document.gaps >= Gap.LINE_BREAK) + 1
        ready = np.intersect1d(document.sentence_ends, line_ends)
        ready = ready[(ready > done) & (ready + reach < len(document.spans))]
        if len(ready):
            end = int(ready[-1])
            yield document.between(done, end)
            keep = int(line_ends[line_ends + reach <= end].max(initial=0))
            held, done = held[document.spans[keep, 0] :], end - keep
    document = segment(held + "".join(fresh))
    yield document.between(done, len(document.spans))
