"""Tokenized text: tokens apart by spaces or line breaks."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from wordseam.document import WHITESPACE

SEPARATOR = re.compile(r"[ \t\u3000]+")
NO_BREAK_SPACES = re.compile(r"[\u00a0\u2007\u202f]+")


def read_horizontal(lines: Iterable[str], joiner: str) -> Iterator[list[str]]:
    """A no-break space is part of a token, as in 10 000, unless its line has no other space."""
    for line in lines:
        forms = SEPARATOR.split(line.strip(WHITESPACE))
        if len(forms) == 1:
            forms = NO_BREAK_SPACES.split(forms[0])
        yield [undo_joiner(form, joiner) for form in forms]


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
