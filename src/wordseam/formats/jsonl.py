"""JSON Lines, a sentence an object. The objects' `text` fields add up to the input."""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise

from wordseam.document import Document

encode = json.JSONEncoder(ensure_ascii=False).encode


def write(parts: Iterable[Document]) -> Iterator[str]:
    """The consecutive parts of one document."""
    offset = 0
    for part in parts:
        ends = part.sentence_ends.tolist() or [0]
        cuts = [0, *part.spans[ends[:-1], 0].tolist(), len(part.text)]
        tokens, words = part.sentence_lists(), part.sentence_lists(words=True)
        for (start, end), (first, last) in zip(pairwise(cuts), pairwise([0, *ends]), strict=True):
            line = encode(
                {
                    "file": part.name,
                    "offset": offset + start,
                    "text": part.text[start:end],
                    "tokens": next(tokens, []),
                    "spans": (part.spans[first:last] - start).tolist(),
                    "words": next(words, []),
                }
            )
            # JSON allows these raw, but many readers would end the line at them.
            for separator in "\x85\u2028\u2029":
                line = line.replace(separator, f"\\u{ord(separator):04x}")
            yield line + "\n"
        offset += len(part.text)
