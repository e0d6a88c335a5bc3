"""Where a segmentation departs from a corpus's, grouped by kind."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wordseam.document import BLANKS, Document, Offsets

CONTEXT = 40
LONGEST_SHOWN = 120


class Example(NamedTuple):
    before: str
    corpus: list[str]
    model: list[str]
    after: str


@dataclass(frozen=True)
class Difference:
    level: str
    kind: str
    """What the model does, such as `splits at '-'`."""
    count: int
    examples: list[Example]

    def as_dict(self) -> dict[str, Any]:
        return {**vars(self), "examples": [each._asdict() for each in self.examples]}


class Place(NamedTuple):
    level: str
    kind: str
    start: int
    end: int


def differences(gold: Document, predicted: Document, most_examples: int = 3) -> list[Difference]:
    """The commonest kind first."""
    groups: dict[tuple[str, str], list[Place]] = defaultdict(list)
    for find in (token_places, sentence_places, word_places):
        for place in find(gold, predicted):
            groups[place[:2]].append(place)
    found = []
    for (level, kind), places in groups.items():
        distinct = {gold.text[place.start : place.end]: place for place in reversed(places)}
        firsts = sorted(distinct.values())[:most_examples]
        examples = [example(gold, predicted, place) for place in firsts]
        found.append(Difference(level, kind, len(places), examples))
    return sorted(found, key=lambda each: -each.count)


def token_places(gold: Document, predicted: Document) -> Iterator[Place]:
    """One for each stretch between two token ends that both agree on."""
    starts, ends = gold.spans[:, 0], gold.spans[:, 1]
    agreed = np.intersect1d(ends, predicted.spans[:, 1])
    disputed = np.setxor1d(ends, predicted.spans[:, 1])
    stretches, firsts = np.unique(agreed.searchsorted(disputed), return_index=True)
    is_in_gold = np.isin(disputed[firsts], ends)
    for stretch, cut, is_missed in zip(stretches, disputed[firsts], is_in_gold, strict=True):
        start = starts[ends.searchsorted(agreed[stretch - 1], "right") if stretch else 0]
        end = agreed[stretch] if stretch < len(agreed) else len(gold.text)
        verb = "does not split" if is_missed else "splits"
        yield Place("tokens", f"{verb} {setting(gold.text, cut)}", int(start), int(end))


def setting(text: str, cut: int) -> str:
    left, right = text[cut - 1], text[cut : cut + 1] or " "
    if BLANKS.match(right):
        return "at a space"
    if marks := [each for each in (right, left) if not is_wordlike(each)]:
        return f"at {marks[0]!r}"
    kinds = {"digits" if each.isdigit() else "letters" for each in (left, right)}
    return "between " + " and ".join(sorted(kinds))


def is_wordlike(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"


def sentence_places(gold: Document, predicted: Document) -> Iterator[Place]:
    ours, theirs = gold.sentence_spans[:, 1], predicted.sentence_spans[:, 1]
    starts, ends = np.ascontiguousarray(gold.spans.T)
    for verb, cuts in (
        ("misses", np.setdiff1d(ours, theirs)),
        ("adds", np.setdiff1d(theirs, ours)),
    ):
        for cut, token in zip(cuts, ends.searchsorted(cuts), strict=True):
            last = gold.text[cut - 1]
            kind = f"{verb} an end after {'a word' if is_wordlike(last) else repr(last)}"
            end = ends[min(token + 1, len(ends) - 1)]
            yield Place("sentences", kind, int(starts[max(token - 1, 0)]), int(end))


def word_places(gold: Document, predicted: Document) -> Iterator[Place]:
    """Only in tokens that both have."""
    _, in_gold, in_predicted = np.intersect1d(
        gold.spans[:, 0], predicted.spans[:, 0], return_indices=True
    )
    is_same = gold.spans[in_gold, 1] == predicted.spans[in_predicted, 1]
    is_same &= np.isin(in_gold, list(gold.multiwords)) | np.isin(
        in_predicted, list(predicted.multiwords)
    )
    for token, other in zip(in_gold[is_same].tolist(), in_predicted[is_same].tolist(), strict=True):
        ours, theirs = gold.multiwords.get(token, ()), predicted.multiwords.get(other, ())
        if [*map(str.lower, ours)] != [*map(str.lower, theirs)]:
            kind = "expands a token differently" if theirs else "does not expand a token"
            yield Place("words", kind if ours else "expands a token", *gold.spans[token].tolist())


def example(gold: Document, predicted: Document, place: Place) -> Example:
    start, end = place.start, min(place.end, place.start + LONGEST_SHOWN)

    def pieces(document: Document) -> list[str]:
        part = document.within(start, end)
        if place.level != "sentences":
            return part.tokens if place.level == "tokens" else part.words
        ends: Offsets = np.union1d(part.sentence_ends, len(part.spans))
        return [BLANKS.sub(" ", each) for each in Document(part.text, part.spans, ends).sentences]

    before, after = gold.text[max(start - CONTEXT, 0) : start], gold.text[end : end + CONTEXT]
    return Example(BLANKS.sub(" ", before), pieces(gold), pieces(predicted), BLANKS.sub(" ", after))
