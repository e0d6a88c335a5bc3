"""Cuts a document into chunks of whole sentences, as retrieval and language models want them."""

from typing import Literal

import numpy as np

from wordseam.document import Document, Offsets
from wordseam.errors import WordseamError


def chunk_spans(
    document: Document, most: int, unit: Literal["characters", "tokens"] = "characters"
) -> Offsets:
    """The offsets of chunks of at most this many units, shape (n, 2).

    A longer sentence is cut between tokens, and a longer token is a chunk by itself.
    """
    if most < 1 or unit not in ("characters", "tokens"):
        raise WordseamError("give a size of 1 or more, in `characters` or `tokens`")
    starts, ends = np.ascontiguousarray(document.spans.T)
    sentence_ends = np.append(0, document.sentence_ends)
    chunks, first = [], 0
    while first < len(starts):
        fits = (
            first + most if unit == "tokens" else ends.searchsorted(starts[first] + most, "right")
        )
        last = sentence_ends[sentence_ends.searchsorted(fits, "right") - 1]
        last = last if last > first else min(max(fits, first + 1), len(starts))
        chunks.append((starts[first], ends[last - 1]))
        first = last
    return np.array(chunks, np.int64).reshape(-1, 2)
