"""Reads corpora into Documents."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from wordseam.document import WHITESPACE, Document, Gap, Origin, Token
from wordseam.errors import FormatError, WordseamError
from wordseam.files import StrPath, content_suffix, display_name, read_lines
from wordseam.formats import READABLE, conllu, iob, parseme, plain
from wordseam.formats.mistaken import refuse_untokenized
from wordseam.formats.stops import guess_sentences

TABLES = {"conllu": conllu.STANDARD, "cupt": parseme.CUPT, "parsemetsv": parseme.TSV}


def read_stored(path: StrPath, format: str | None = None, *, joiner: str = "") -> list[Document]:
    """Like `wordseam.read`, but where the spacing is missing, a space follows each token."""
    if format not in (None, *READABLE):
        raise WordseamError(f"cannot read the format {format!r}; choose from {', '.join(READABLE)}")
    source = display_name(path)
    lines: Iterator[str] = read_lines(path)
    if format is None and (format := content_suffix(path)[1:]) not in (*TABLES, "iob"):
        format, opening = recognize(lines, source)
        lines = chain(opening, lines)
    if format in TABLES:
        found = list(conllu.read(lines, source, TABLES[format]))
        if all(np.all(each.gaps != Gap.NONE) for each in found):
            return [replace(each, spacing="missing") for each in found]
        return found
    if format == "iob":
        return list(iob.read(lines, source))
    reader = plain.read_horizontal if format == "horizontal" else plain.read_vertical
    kept = list(lines)
    sentences = list(reader(kept, joiner))
    refuse_untokenized(sentences, source)
    if format == "horizontal":
        sizes = [sum(bool(form.strip(WHITESPACE)) for form in each) for each in sentences]
    else:
        sizes = [bool(line.strip(WHITESPACE)) for line in kept]
    origin = Origin(source, np.repeat(np.arange(len(kept)) + 1, np.array(sizes, int)))
    if len(sentences) == 1:  # The file marks no sentence ends.
        guessed = guess_sentences([Token(form) for form in sentences[0] if form])
        sentences = [[token.form for token in sentence] for sentence in guessed]
    return [replace(Document.from_tokens(sentences, source), origin=origin)]


def recognize(lines: Iterator[str], source: str) -> tuple[str, list[str]]:
    """The format, and the lines that it took to tell."""
    opening = []
    for line in lines:
        opening.append(line)
        bare = line.strip(WHITESPACE)
        if bare[:1] in ("", "#") and not conllu.DECLARATION.match(bare):
            continue
        if iob.ROW.fullmatch(bare):
            return "iob", opening
        for name, layout in TABLES.items():
            if bare[0] == "#" or (
                bare[0].isdigit() and bare.count("\t") + 1 == len(layout.columns)
            ):
                return name, opening
        problem = (
            "this is not CoNLL-U, PARSEME or IOB; if the file is tokenized text, say --from "
            "horizontal (a sentence a line) or --from vertical (a token a line)"
        )
        raise FormatError.at(source, len(opening), problem)
    return "conllu", opening
