"""A text as the sequence that the CRF labels, and the features of each place in it."""

import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordseam.document import BARRIERS, WHITESPACE, Document, Offsets
from wordseam.engines.crf._kernel import Hasher
from wordseam.engines.crf.templates import WIDEST_WINDOW

Array = NDArray[Any]

OUTSIDE, INSIDE, BEGINNING, SENTENCE_START = range(4)
SPACE, PAD = 32, 10
REACH = WIDEST_WINDOW // 2
# What a line break becomes. It is as wide as a window reaches, so no feature sees another line.
EDGE = np.array([SPACE, *[PAD] * (REACH - 2), SPACE])

WHITESPACE_KINDS = np.zeros(0x10001, np.uint8)
WHITESPACE_KINDS[[*map(ord, WHITESPACE)]] = 1
WHITESPACE_KINDS[[*map(ord, BARRIERS)]] = 2


@cache
def category(code: int) -> int:
    return int.from_bytes(unicodedata.category(chr(code)).encode())


@dataclass(frozen=True)
class Characters:
    """A run of whitespace is one space, or an `EDGE` if it holds a line break or ends the text."""

    codes: Array
    offsets: Offsets
    resets: Array
    """Where a line starts, and so the Elman network's state."""

    @classmethod
    def of(cls, text: str, joined: Offsets | None = None) -> "Characters":
        """Whitespace that starts at one of the offsets `joined` is a space, whatever it holds."""
        codes = np.frombuffer(f"\n{text}\n".encode("utf-32-le", "surrogatepass"), "<u4")
        kinds = WHITESPACE_KINDS[np.minimum(codes, 0x10000)]
        starts = np.flatnonzero(np.append(True, (kinds[1:] == 0) | (kinds[:-1] == 0)))
        kinds = np.maximum.reduceat(kinds, starts)
        is_break = kinds == 2
        is_edge = is_break if joined is None else is_break & ~np.isin(starts - 1, joined)
        widths = np.where(is_edge, len(EDGE), 1)
        sequence = np.where(kinds, SPACE, codes[starts]).repeat(widths)
        sequence[(widths.cumsum() - widths)[is_edge, None] + np.arange(len(EDGE))] = EDGE
        return cls(sequence, (starts - 1).repeat(widths), is_break.repeat(widths))

    @cached_property
    def views(self) -> Array:
        categories = np.fromiter(map(category, self.codes.tolist()), np.uint32, len(self.codes))
        return np.array([self.codes, categories], np.uint32)

    def features(self, hasher: Hasher, rows: Array, units: Array | None) -> Array:
        """A 64-bit key for each row and each of the hasher's columns."""
        active = np.empty((len(self.codes), 0), np.uint16) if units is None else units
        keys: Array = hasher.keys(self.views, active, rows)
        return keys

    def labels(self, document: Document, sentence_starts: bool) -> Array:
        by_offset = np.append(document.character_labels(), OUTSIDE)
        if sentence_starts:
            by_offset[document.sentence_spans[:, 0]] = SENTENCE_START
        return np.where(self.resets, OUTSIDE, by_offset[self.offsets])

    def spans(self, labels: Array) -> Offsets:
        """Spaces at the end of a token are left out of it."""
        visible = np.flatnonzero((self.codes != SPACE) & ~self.resets)
        starts = np.flatnonzero(labels[visible] >= BEGINNING)
        lasts = np.append(starts, len(visible))[1:] - 1
        return np.column_stack([self.offsets[visible[starts]], self.offsets[visible[lasts]] + 1])

    def constrain(self, emissions: Array) -> Array:
        """Forbids labels that would lose a character, or start or break a token wrongly."""
        emissions[(self.codes != SPACE) & ~self.resets, OUTSIDE] = -np.inf
        emissions[self.codes == SPACE, BEGINNING:] = -np.inf
        emissions[self.resets, INSIDE:] = -np.inf
        return emissions
