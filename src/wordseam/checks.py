"""The faults of a corpus that are cheap to find, so that training always looks for them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from wordseam.document import Document

WITHHELD_SHARE = 0.9


class Spot(NamedTuple):
    file: str
    line: int
    """0 for a corpus that did not come from a file."""
    note: str


@dataclass(frozen=True)
class Finding:
    kind: str
    problem: str
    advice: str
    count: int
    spots: list[Spot]

    @classmethod
    def of(cls, kind: str, problem: str, advice: str, spots: list[Spot]) -> "Finding":
        return cls(kind, problem, advice, len(spots), spots)

    def as_dict(self) -> dict[str, Any]:
        return {**vars(self), "spots": [each._asdict() for each in self.spots]}


def spot(document: Document, token: int, note: str) -> Spot:
    if document.origin is None:
        return Spot(document.name, 0, note)
    return Spot(document.origin.file, int(document.origin.token_lines[token]), note)


def is_withheld(corpus: Sequence[Document]) -> bool:
    """Some treebanks may not share their text, and have `_` for each form."""
    blanks = sum(each.text.count("_") for each in corpus)
    tokens = sum(len(each.spans) for each in corpus)
    return blanks > WITHHELD_SHARE * tokens and (
        sum(each.tokens.count("_") for each in corpus) > WITHHELD_SHARE * tokens
    )


def quick_findings(corpus: Sequence[Document]) -> Iterator[Finding]:
    filled = (each for each in corpus if len(each.spans))
    files = [[*group] for _, group in groupby(filled, lambda each: spot(each, 0, "").file)]
    withheld = [spot(group[0], 0, "") for group in files if is_withheld(group)]
    advice = "Merge the text in first, as the treebank's README says."
    found = [Finding.of("withheld", "a file has `_` in place of its text", advice, withheld)]
    unspaced = [spot(group[0], 0, "") for group in files if group[0].spacing == "missing"]
    advice = "Its spacing is guessed. For the real one, give the untokenized text with --raw."
    found.append(
        Finding.of(
            "no-spacing", "a file never marks a missing space (SpaceAfter=No)", advice, unspaced
        )
    )
    misstated = [
        Spot(each.origin.file, line, note)
        for each in corpus
        if each.origin
        for line, note in each.origin.misstated
    ]
    advice = "The tokens and their SpaceAfter marks are what is learned; mend whichever is wrong."
    found.append(
        Finding.of("misstated", "a sentence disagrees with its `# text`", advice, misstated)
    )
    return (each for each in found if each.count)
