"""Turns whatever a caller gives as a corpus into Documents."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import PurePath
from typing import Any

from wordseam.checks import is_withheld
from wordseam.document import Document, run_on
from wordseam.engines import load_engine
from wordseam.errors import WithheldError, WordseamError
from wordseam.files import StrPath, display_name, in_encoding, read_text
from wordseam.formats import WITHOUT_SPACING
from wordseam.formats.alignment import align
from wordseam.formats.reading import read_stored
from wordseam.model import Model
from wordseam.spacing import respaced

Corpus = StrPath | Document | Iterable[StrPath | Document | Sequence[str]]
Paths = StrPath | Iterable[StrPath]


@dataclass(frozen=True)
class Reading:
    """How to read a corpus's files."""

    format: str | None = None
    joiner: str = ""
    raw: Paths = ()
    """The same text untokenized, which gives the tokens their spacing."""
    encoding: str | None = None
    """Of the files and of `raw`, if not UTF-8."""
    respace: bool = True
    """Whether to guess the spacing where it is missing."""


def is_path(item: object) -> bool:
    return isinstance(item, str | os.PathLike)


def listed(given: Any) -> list[Any]:
    return [given] if is_path(given) or isinstance(given, Document) else list(given)


def read(
    path: StrPath, format: str | None = None, *, joiner: str = "", encoding: str | None = None
) -> list[Document]:
    """The documents of a corpus file, which may be compressed.

    Most formats are recognised. Tokenized text looks like raw text, so its `format` must be named;
    `joiner` is the mark that stands for a space inside its tokens. Its spacing is guessed.
    """
    found = read_stored(in_encoding(path, encoding), format, joiner=joiner)
    return [respaced(each) for each in found] if format in WITHOUT_SPACING else found


def gather(
    corpus: Corpus, reading: Reading | None = None, spacer: Model | None = None
) -> tuple[Document, list[str]]:
    """The corpus as running text, and the names of its files.

    Missing spacing is guessed by `spacer`, or by the general model.
    """
    items = listed(corpus)
    reading = reading or Reading()
    return joined_corpus(items, documents(items, reading), reading, spacer)


def joined_corpus(
    items: Sequence[Any], found: Iterable[Document], reading: Reading, spacer: Model | None
) -> tuple[Document, list[str]]:
    joined = run_on(with_spacing(found, reading, spacer))
    if not len(joined.spans):
        raise WordseamError("the corpus holds no tokens; give at least one sentence")
    return joined, [PurePath(display_name(item)).name for item in items if is_path(item)]


def with_spacing(
    found: Iterable[Document], reading: Reading, spacer: Model | None = None
) -> Iterator[Document]:
    if raw := [in_encoding(path, reading.encoding) for path in listed(reading.raw)]:
        sentences = [sentence for document in found for sentence in document.by_sentence()]
        yield align(sentences, "\n\n".join(map(read_text, raw)), ", ".join(map(display_name, raw)))
        return
    engine = cache(lambda: load_engine(spacer) if spacer else None)
    for each in found:
        yield respaced(each, engine()) if each.spacing == "missing" and reading.respace else each


def documents(
    items: Sequence[Any], reading: Reading, may_be_withheld: bool = False
) -> Iterator[Document]:
    for are_tokens, group in groupby(items, lambda item: isinstance(item, list | tuple)):
        if are_tokens:
            yield Document.from_tokens(group)
            continue
        for item in group:
            if isinstance(item, Document):
                yield item
            elif is_path(item):
                yield from read_file(item, reading, may_be_withheld)
            else:
                raise TypeError(
                    f"a corpus holds paths, Documents or lists of tokens, not {type(item).__name__}"
                )


def read_file(path: StrPath, reading: Reading, may_be_withheld: bool) -> list[Document]:
    found = read_stored(in_encoding(path, reading.encoding), reading.format, joiner=reading.joiner)
    if not any(len(document.spans) for document in found):
        raise WordseamError(f"{display_name(path)}: holds no tokens; give a tokenized corpus")
    if not may_be_withheld and is_withheld(found):
        raise WithheldError(
            f"{display_name(path)}: its text is withheld, and the forms are all `_`; merge the "
            "text in first, as the treebank's README says"
        )
    return found
