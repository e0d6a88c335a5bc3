"""Turns whatever a caller gives as a corpus into one Document."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from wordseam.document import Document, run_on
from wordseam.errors import WordseamError
from wordseam.files import StrPath, display_name
from wordseam.formats import read
from wordseam.formats.spacing import with_rebuilt_spacing

Corpus = StrPath | Document | Iterable[StrPath | Document | Sequence[str]]


def is_path(item: object) -> bool:
    return isinstance(item, str | os.PathLike)


def gather(
    corpus: Corpus, format: str | None = None, joiner: str = ""
) -> tuple[Document, list[str]]:
    """The corpus as running text, and the names of its files."""
    items: list[Any] = (
        [corpus] if isinstance(corpus, str | os.PathLike | Document) else list(corpus)
    )
    joined = run_on(documents(items, format, joiner))
    if not len(joined.spans):
        raise WordseamError("the corpus holds no tokens; give at least one sentence")
    return joined, [os.path.basename(display_name(item)) for item in items if is_path(item)]  # noqa: PTH119


def documents(items: list[Any], format: str | None, joiner: str) -> Iterator[Document]:
    for are_tokens, group in groupby(items, lambda item: isinstance(item, list | tuple)):
        if are_tokens:
            yield with_rebuilt_spacing(group)
            continue
        for item in group:
            if isinstance(item, Document):
                yield item
            elif is_path(item):
                found = read(item, format, joiner=joiner)
                if not any(len(document.spans) for document in found):
                    raise WordseamError(
                        f"{display_name(item)}: holds no tokens; give a tokenized corpus"
                    )
                yield from found
            else:
                raise TypeError(
                    f"a corpus holds paths, Documents or lists of tokens, not {type(item).__name__}"
                )
