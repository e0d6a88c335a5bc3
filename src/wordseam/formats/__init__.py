"""Reads corpora into Documents, and writes Documents as text."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, count

from wordseam.document import WHITESPACE, Document
from wordseam.errors import FormatError, WordseamError
from wordseam.files import StrPath, content_suffix, display_name, read_lines
from wordseam.formats import conllu, iob, jsonl, plain

READABLE = ("conllu", "horizontal", "vertical")
WRITABLE = ("horizontal", "vertical", "sentences", "conllu", "jsonl", "iob")


def read(path: StrPath, format: str | None = None, *, joiner: str = "") -> list[Document]:
    """The documents of a corpus file, which may be compressed.

    CoNLL-U is recognised by itself. Tokenized text looks like raw text, so its `format` must be
    named; `joiner` is the mark that stands for a space inside its tokens.
    """
    if format not in (None, *READABLE):
        raise WordseamError(f"cannot read the format {format!r}; choose from {', '.join(READABLE)}")
    source = display_name(path)
    lines = read_lines(os.fspath(path))
    if format is None and content_suffix(path) != ".conllu":
        lines = chain(opening_of_conllu(lines, source), lines)
    if format in (None, "conllu"):
        return list(conllu.read(lines, source))
    from wordseam.formats.spacing import with_rebuilt_spacing

    reader = plain.read_horizontal if format == "horizontal" else plain.read_vertical
    return [with_rebuilt_spacing(reader(lines, joiner), source)]


def opening_of_conllu(lines: Iterator[str], source: str) -> list[str]:
    """The lines up to the first token's, which must be CoNLL-U."""
    opening = []
    for line in lines:
        opening.append(line)
        if line.strip(WHITESPACE)[:1] in ("", "#"):
            continue
        if line.rstrip().count("\t") + 1 != conllu.COLUMNS:
            problem = (
                "this is not CoNLL-U; if the file is tokenized text, say --from horizontal (a "
                "sentence a line) or --from vertical (a token a line)"
            )
            raise FormatError.at(source, len(opening), problem)
        break
    return opening


def write(
    documents: Iterable[Iterable[Document]], format: str, words: bool = False, joiner: str = "_"
) -> Iterator[str]:
    """Each document comes as its consecutive parts, so that it need not fit in memory."""
    sentence_ids = count(1)
    for parts in documents:
        match format:
            case "conllu":
                yield from conllu.write(parts, sentence_ids)
            case "jsonl":
                yield from jsonl.write(parts)
            case "iob":
                yield from map(iob.write, parts)
            case "sentences":
                yield from map(plain.write_sentences, parts)
            case "vertical":
                yield from (plain.write_vertical(part, words) for part in parts)
            case "horizontal":
                yield from (plain.write_horizontal(part, words, joiner) for part in parts)
            case _:
                raise WordseamError(f"cannot write {format!r}; choose from {', '.join(WRITABLE)}")
