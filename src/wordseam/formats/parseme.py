"""The PARSEME shared tasks' formats: `.parsemetsv` (edition 1.0) and `.cupt` (1.1 and later).

Both are read as CoNLL-U with other columns. Their last column marks multiword expressions.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from wordseam.document import WHITESPACE
from wordseam.formats import CUPT_COLUMNS, conllu

TSV = conllu.Layout("PARSEME TSV", ("ID", "FORM", "NSP", "MWE"))
CUPT = conllu.Layout("CUPT", CUPT_COLUMNS)

Expression = tuple[tuple[int, str], ...]
"""Its tokens, each with its distance from the first."""


def expressions(lines: Iterable[str]) -> Iterator[Expression]:
    """Each annotated expression of a file that `conllu.read` accepts, in surface tokens."""
    stripped = (line.strip(WHITESPACE) for line in lines)
    for _, sentence in groupby((line for line in stripped if not line.startswith("#")), bool):
        members: dict[str, dict[int, str]] = defaultdict(dict)
        position, surface, range_end = 0, "", 0
        for word_id, form, *others in (line.split("\t") for line in sentence if line):
            if "." in word_id:
                continue
            if "-" in word_id or int(word_id) > range_end:
                position, surface, range_end = position + 1, form, int(word_id.split("-")[-1])
            for mark in "".join(others[-1:]).split(";"):
                if mark[:1].isdigit():
                    members[mark.partition(":")[0]][position] = surface
        for tokens in members.values():
            yield tuple((at - min(tokens), form) for at, form in tokens.items())
