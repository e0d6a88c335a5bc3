"""A user's own corrections, applied on top of any engine's decisions."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

import numpy as np
import regex

from wordseam.document import BARRIERS, WHITESPACE, Offsets
from wordseam.errors import WordseamError
from wordseam.scripts import UNSPACED_SCRIPT

# A term does not match inside a longer word, except in scripts that are written without spaces.
WORD_CHARACTER = rf"[\w--{UNSPACED_SCRIPT}]"
NOT_MID_WORD = rf"(?!(?<={WORD_CHARACTER}){WORD_CHARACTER})"
LINE = regex.compile(f"[^{BARRIERS}]+")
CLUSTER = regex.compile(r"\X")
TYPED_ALIKE = str.maketrans("’\xa0\u202f\u2009", "'   ")


class Corrector:
    """Finds the spans that must each be one token."""

    def __init__(self, corrections: Mapping[str, Sequence[str]]) -> None:
        dotted = [each.rstrip(".") + "." for each in corrections.get("abbreviations", ())]
        capitalized = [each[0].upper() + each[1:] for each in dotted]
        self.abbreviations = spellings([*dotted, *capitalized])
        terms = self.abbreviations | spellings(corrections.get("protect", ()))
        listed = rf"{NOT_MID_WORD}\L<terms>{NOT_MID_WORD}"
        self.terms = regex.compile(listed, regex.V1, terms=terms) if terms else None
        self.patterns = [compile_pattern(each) for each in corrections.get("patterns", ())]

    def apply(self, text: str, spans: Offsets) -> Offsets:
        """The corrected spans."""
        kept = np.array(list(whole_clusters(text, spans, self.matches(text))), np.int64)
        if not len(kept):
            return spans
        starts, ends = kept.T
        around = np.searchsorted(starts, spans, side="right") - 1
        is_free = (around < 0) | (spans > ends[around])
        # What is left of a token on either side of a match becomes a token itself.
        pieces = np.unique(np.concatenate([spans[is_free], starts, ends]))
        inside = np.searchsorted(spans[:, 0], pieces[:-1], side="right") - 1
        is_token = (pieces[:-1] < spans[inside, 1]) | np.isin(pieces[:-1], starts)
        corrected = np.column_stack([pieces[:-1], pieces[1:]])[is_token]
        for at in np.flatnonzero(np.isin(corrected, kept).any(axis=1)):
            corrected[at] = trimmed(text, *corrected[at])
        filled: Offsets = corrected[corrected[:, 0] < corrected[:, 1]]
        return filled

    def tokens_made(self, text: str, corrected: Offsets) -> Offsets:
        """The indices of the tokens that `apply` made."""
        starts = [start for start, _ in whole_clusters(text, corrected, self.matches(text))]
        return np.flatnonzero(np.isin(corrected[:, 0], starts))

    def is_abbreviation(self, token: str) -> bool:
        return token.translate(TYPED_ALIKE) in self.abbreviations

    def matches(self, text: str) -> list[tuple[int, int]]:
        found = []
        if self.terms:
            found += [match.span() for match in self.terms.finditer(text.translate(TYPED_ALIKE))]
        for line in LINE.finditer(text) if self.patterns else ():
            for pattern in self.patterns:
                found += [
                    trimmed(text, line.start() + match.start(), line.start() + match.end())
                    for match in pattern.finditer(line[0])
                ]
        return sorted((span for span in found if span[0] < span[1]), key=lambda s: (s[0], -s[1]))


def spellings(terms: Iterable[str]) -> set[str]:
    return {
        unicodedata.normalize(form, " ".join(term.translate(TYPED_ALIKE).split())).strip(WHITESPACE)
        for term in terms
        for form in ("NFC", "NFD")
    } - {"", "."}


def compile_pattern(pattern: str) -> "regex.Pattern[str]":
    try:
        return regex.compile(pattern)
    except regex.error as error:
        raise WordseamError(f"{pattern!r} is not a regular expression: {error}") from error


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    piece = text[start:end]
    return end - len(piece.lstrip(WHITESPACE)), start + len(piece.rstrip(WHITESPACE))


def whole_clusters(
    text: str, spans: Offsets, matches: list[tuple[int, int]]
) -> Iterator[tuple[int, int]]:
    """Widens matches to the edges of grapheme clusters. Of two that overlap, the first wins."""

    @lru_cache(maxsize=2)
    def cluster_edges(token: int) -> Offsets:
        first, last = spans[token].tolist()
        return np.array([*(each.start() for each in CLUSTER.finditer(text, first, last)), last])

    starts = np.ascontiguousarray(spans[:, 0])
    done = 0
    for start, end in matches:
        edges = cluster_edges(int(starts.searchsorted(start, side="right")) - 1)
        start = int(edges[edges.searchsorted(start, side="right") - 1])
        if start >= done:
            edges = cluster_edges(int(starts.searchsorted(end)) - 1)
            done = int(edges[edges.searchsorted(end)])
            yield start, done
