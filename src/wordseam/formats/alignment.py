"""Gives tokens their spacing back, from the raw text that they were cut from."""

import logging
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from wordseam.document import BARRIERS, BLANKS, LINE_BREAK, WHITESPACE, Document, Offsets, Token
from wordseam.errors import WordseamError

log = logging.getLogger(__name__)

ANCHOR = 16
"""After a mismatch, both sides must agree on this many characters to be in step again."""
FIRST_WINDOW = 64
REPORTED = 5
BARRIER_SET = frozenset(BARRIERS)
ALIKE = {
    **dict.fromkeys(WHITESPACE + "_", ""),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("‘’‚`´", "'"),
    **dict.fromkeys("“”„«»", '"'),
    "\u0326": "\u0327",
}


class Folded:
    """A text without the differences that tokenizing tends to bring, and the way back."""

    def __init__(self, text: str) -> None:
        table = {
            character: "".join(
                ALIKE.get(c, c) for c in unicodedata.normalize("NFKD", character)
            ).casefold()
            for character in set(text)
        }
        self.text = text.translate(str.maketrans(table))
        sizes = {character: len(folded) for character, folded in table.items()}
        self.starts = np.cumsum([0, *map(sizes.__getitem__, text)])
        """For each offset of the original, the offset in the folded text."""


class Match(NamedTuple):
    """A stretch on which the tokens and the raw text agree."""

    token_start: int
    raw_start: int
    size: int


def matches(tokens: str, raw: str) -> Iterable[Match]:
    here = there = 0
    while True:
        size = 0
        for step in (256, 16, 1):
            while (piece := tokens[here + size : here + size + step]) and raw.startswith(
                piece, there + size
            ):
                size += len(piece)
        yield Match(here, there, size)
        if not (skips := resynchronize(tokens, here + size, raw, there + size)):
            return
        here, there = here + size + skips[0], there + size + skips[1]


def resynchronize(tokens: str, here: int, raw: str, there: int) -> tuple[int, int] | None:
    """The fewest characters to skip on each side, found in time that grows with the skip."""
    window = FIRST_WINDOW
    while here < len(tokens) and there < len(raw):
        reach = range(min(window, len(raw) - there))
        anchors = {raw[there + at : there + at + ANCHOR]: at for at in reversed(reach)}
        found = [
            (at, anchors[piece])
            for at in range(min(window, len(tokens) - here))
            if (piece := tokens[here + at : here + at + ANCHOR]) in anchors
        ]
        if found:
            return min(found, key=sum)
        if window > max(len(tokens) - here, len(raw) - there):
            break
        window *= 2
    return None


def align(sentences: Sequence[list[Token]], raw: str, source: str) -> Document:
    """The raw text under the tokens' edges. A sentence on which they disagree is left out.

    Case, quote and dash styles, composition and `_` for a space do not count as disagreement.
    """
    forms = [token.form for sentence in sentences for token in sentence]
    tokens, text = Folded("".join(forms)), Folded(raw)
    edges = tokens.starts[[0, *accumulate(map(len, forms))]]
    agreed = np.array(list(matches(tokens.text, text.text)))
    kept, skipped = [], []
    first = 0
    for number, sentence in enumerate(sentences, 1):
        own = edges[first : first + len(sentence) + 1]
        first += len(sentence)
        match = Match(*agreed[agreed[:, 0].searchsorted(own[0], "right") - 1])
        places = own - match.token_start + match.raw_start
        if own[-1] <= match.token_start + match.size and (
            found := cut(sentence, raw, text, places)
        ):
            kept.append(found)
        else:
            skipped.append((number, int(text.starts.searchsorted(places[0], "right")) - 1))
    if len(kept) <= len(skipped):
        raise WordseamError(
            f"{source}: matches only {len(kept)} of the corpus's {len(sentences)} sentences; "
            "--raw must be the same text as the corpus, untokenized"
        )
    unused = len(text.text) - len(tokens.text)
    if skipped:
        some = (
            f"{n} (line {len(LINE_BREAK.findall(raw, 0, at)) + 1})" for n, at in skipped[:REPORTED]
        )
        log.warning(
            "%s: skipped %d of %d sentences that differ from the corpus, first %s",
            *(source, len(skipped), len(sentences), ", ".join(some)),
        )
    elif unused:
        log.warning("%s: skipped %d characters that the corpus lacks", source, unused)
    return Document.from_sentences(kept, source)


def cut(sentence: list[Token], raw: str, text: Folded, places: Offsets) -> list[Token] | None:
    """The sentence in the raw text's own characters, if its edges fall between them."""
    starts, ends = text.starts.searchsorted(places, "right") - 1, text.starts.searchsorted(places)
    if (text.starts[ends] != places).any():
        return None
    tokens = []
    done = int(ends[0])
    for (form, _, words), start, end in zip(
        sentence, starts.tolist(), ends[1:].tolist(), strict=False
    ):
        if "_" in (form[0], form[-1]):  # Folding drops these, so the form is sought as it is.
            start = raw.find(form, done, max(start, end) + len(form))
            end = start + len(form)
        if not done <= start < end:
            return None
        form, blanks, done = raw[start:end], BLANKS.match(raw, end), end
        unbroken = form if BARRIER_SET.isdisjoint(form) else BLANKS.sub(" ", form)
        tokens.append(Token(unbroken, blanks[0] if blanks else "", words))
    return tokens
