"""Turns whatever a caller gives as a corpus into Documents."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePath
from typing import Any

from wordseam.document import Document, run_on
from wordseam.errors import WordseamError
from wordseam.files import StrPath, display_name, read_text
from wordseam.formats.alignment import align
from wordseam.formats.reading import read
from wordseam.formats.spacing import is_unspaced, with_rebuilt_spacing

Corpus = StrPath | Document | Iterable[StrPath | Document | Sequence[str]]
Paths = StrPath | Iterable[StrPath]


@dataclass(frozen=True)
class Reading:
    """How to read a corpus's files."""

    format: str | None = None
    joiner: str = ""
    raw: Paths = ()
    """The same text untokenized, which gives the tokens their spacing."""


def is_path(item: object) -> bool:
    return isinstance(item, str | os.PathLike)


def listed(given: Any) -> list[Any]:
    return [given] if is_path(given) or isinstance(given, Document) else list(given)


def gather(corpus: Corpus, reading: Reading | None = None) -> tuple[Document, list[str]]:
    """The corpus as running text, and the names of its files."""
    items = listed(corpus)
    joined = run_on(read_corpus(items, reading or Reading()))
    if not len(joined.spans):
        raise WordseamError("the corpus holds no tokens; give at least one sentence")
    return joined, [PurePath(display_name(item)).name for item in items if is_path(item)]


def read_corpus(
    items: Sequence[Any], reading: Reading, needs_spacing: bool = True
) -> Iterable[Document]:
    raw = listed(reading.raw)
    found = documents(items, reading, needs_spacing and not raw)
    if not raw:
        return found
    sentences = [sentence for document in found for sentence in document.by_sentence()]
    return [align(sentences, "\n\n".join(map(read_text, raw)), ", ".join(map(display_name, raw)))]


def documents(items: Sequence[Any], reading: Reading, needs_spacing: bool) -> Iterator[Document]:
    for are_tokens, group in groupby(items, lambda item: isinstance(item, list | tuple)):
        if are_tokens:
            yield with_rebuilt_spacing(group)
            continue
        for item in group:
            if isinstance(item, Document):
                yield item
            elif is_path(item):
                yield from read_file(item, reading, needs_spacing)
            else:
                raise TypeError(
                    f"a corpus holds paths, Documents or lists of tokens, not {type(item).__name__}"
                )


def read_file(path: StrPath, reading: Reading, needs_spacing: bool) -> list[Document]:
    found = read(path, reading.format, joiner=reading.joiner)
    if not any(len(document.spans) for document in found):
        raise WordseamError(f"{display_name(path)}: holds no tokens; give a tokenized corpus")
    if needs_spacing and found[0].spacing_rebuilt and not is_unspaced(found[0].text):
        raise WordseamError(
            f"{display_name(path)}: does not say which tokens had a space between them; give the "
            "same text untokenized with --raw"
        )
    return found
