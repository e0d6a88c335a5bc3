"""Plain text: tokens apart by spaces or line breaks, or whole sentences a line."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from wordseam.document import BLANKS, WHITESPACE, Document

BLANK = re.compile(f"[{WHITESPACE}]")
SEPARATOR = re.compile(r"[ \t\u3000]+")
LINE_ENDS = frozenset("\n\v\f\r\x1c\x1d\x1e\x85\u2028\u2029")


def read_horizontal(lines: Iterable[str], joiner: str) -> Iterator[list[str]]:
    for line in lines:
        yield [undo_joiner(form, joiner) for form in SEPARATOR.split(line.strip(WHITESPACE))]


def read_vertical(lines: Iterable[str], joiner: str) -> Iterator[list[str]]:
    """Columns after the first, such as tags, are ignored."""
    forms = (line.strip(WHITESPACE).partition("\t")[0] for line in lines)
    for is_sentence, group in groupby(forms, bool):
        if is_sentence:
            yield [undo_joiner(form, joiner) for form in group]


def undo_joiner(form: str, joiner: str) -> str:
    """A joiner at a token's edge stands for itself, since no token starts or ends with a space."""
    if not joiner or form.startswith(joiner) or form.endswith(joiner):
        return form
    return form.replace(joiner, " ")


def token_line(tokens: list[str], joiner: str) -> str:
    line = " ".join(tokens)
    if line.count(" ") >= len(tokens) or not line.isprintable():
        line = " ".join(joiner.join(BLANK.split(token)) for token in tokens)
    return line + "\n"


def write_horizontal(part: Document, words: bool, joiner: str) -> str:
    return "".join(token_line(sentence, joiner) for sentence in part.sentence_lists(words))


def write_vertical(part: Document, words: bool) -> str:
    return "".join("\n".join(sentence) + "\n\n" for sentence in part.sentence_lists(words))


def write_sentences(part: Document) -> str:
    return "".join(unwrap(sentence) + "\n" for sentence in part.sentences)


def unwrap(sentence: str) -> str:
    if sentence.isprintable():
        return sentence
    return BLANKS.sub(lambda run: run[0] if LINE_ENDS.isdisjoint(run[0]) else " ", sentence)
