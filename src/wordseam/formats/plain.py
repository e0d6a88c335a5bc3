"""Tokenized text: tokens apart by spaces or line breaks."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from wordseam.document import WHITESPACE

SEPARATOR = re.compile(r"[ \t\u3000]+")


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
