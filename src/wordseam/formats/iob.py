"""A character a line, as Elephant has it: a decimal code point, a tab, and a label.

B or T begins a token, S begins a sentence too, I is inside a token and O outside. A blank line
separates documents.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby

from wordseam.document import WHITESPACE, Document, Origin, Token
from wordseam.errors import FormatError
from wordseam.formats.stops import guess_sentences

ROW = re.compile(r"([0-9]{1,7})[\t ]+([BTSIO])")
PIECE = re.compile("(?<![BTSI])I+|[BTS]I*")


def read(lines: Iterable[str], source: str) -> Iterator[Document]:
    numbered = enumerate((line.strip(WHITESPACE) for line in lines), 1)
    for is_filled, group in groupby(numbered, lambda pair: bool(pair[1])):
        if is_filled:
            rows = list(group)
            text, labels = map("".join, zip(*(parse(*row, source) for row in rows), strict=True))
            document = labelled_document(text, labels, source)
            document.origin = Origin(source, rows[0][0] + document.spans[:, 0])
            yield document


def parse(number: int, line: str, source: str) -> tuple[str, str]:
    found = ROW.fullmatch(line)
    if not found or int(found[1]) > sys.maxunicode:
        problem = "write a decimal code point, a tab, and one of B, I, O, S and T"
        raise FormatError.at(source, number, f"{line[:30]!r} is not IOB; {problem}")
    character = chr(int(found[1]))
    if found[2] == "O" and character not in WHITESPACE:
        problem = f"{character!r} is labelled O, which only whitespace may be; label it B or I"
        raise FormatError.at(source, number, problem)
    return character, found[2]


def labelled_document(text: str, labels: str, source: str) -> Document:
    """Without S labels, the sentence ends are guessed from the punctuation."""
    starts, forms, opens = [], [], []
    for piece in PIECE.finditer(labels):
        if form := text[piece.start() : piece.end()].strip(WHITESPACE):
            starts.append(text.index(form, piece.start()))
            forms.append(form)
            opens.append(piece[0][0] == "S")
    sentences: list[list[Token]] = [[]]
    for start, following, form, is_first in zip(
        starts, [*starts[1:], len(text)], forms, opens, strict=False
    ):
        sentences += [[]] * is_first
        sentences[-1].append(Token(form, text[start + len(form) : following]))
    if not any(opens):
        sentences = list(guess_sentences(sentences[0]))
    return Document.from_sentences(sentences, source, text[: starts[0]] if starts else text)
