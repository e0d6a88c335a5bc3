"""Shares out the result for many texts that were segmented as one."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.kernel.buffers import flat
    from wordseam.kernel.types import I64s, Int


def split_among(texts: list[str], gap: Int, whole: Any) -> list[Any]:
    """A Document like `whole` for each text. `gap` characters lay between them there.

    The arrays of `whole` are used up. NumPy would drop and retake the GIL at each step, which
    holds other threads up.
    """
    spans = np.require(whole.spans, np.int64, ["C", "W"])
    ends = np.require(whole.sentence_ends, np.int64, ["C", "W"])
    edges: I64s = flat(spans, np.int64)
    sentence_ends: I64s = flat(ends, np.int64)
    multiwords = iter(sorted(whole.multiwords.items()))
    multiword = next(multiwords, None)
    documents = []
    start: Int = 0
    edge: Int = 0
    sentence: Int = 0
    for text in texts:
        first_token: Int = edge // 2
        first_sentence: Int = sentence
        end: Int = start + len(text)
        while edge < len(edges) and edges[edge] <= end:
            edges[edge] -= start
            edge += 1
        while sentence < len(sentence_ends) and sentence_ends[sentence] <= edge // 2:
            sentence_ends[sentence] -= first_token
            sentence += 1
        own = {}
        while multiword and multiword[0] < edge // 2:
            own[multiword[0] - first_token] = multiword[1]
            multiword = next(multiwords, None)
        own_spans, own_ends = spans[first_token : edge // 2], ends[first_sentence:sentence]
        documents.append(type(whole)(text, own_spans, own_ends, own))
        start = end + gap
    return documents
