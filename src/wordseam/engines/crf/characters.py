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

# By kind of character, the labels that it may not have.
FORBIDDEN = np.where([[1, 0, 0, 0], [0, 0, 1, 1], [0, 1, 1, 1]], -np.inf, 0)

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
        starts_run = kinds == 0
        starts_run[1:] |= kinds[:-1] == 0
        starts_run[0] = True
        starts = starts_run.nonzero()[0]
        kinds = np.maximum.reduceat(kinds, starts)
        is_break = kinds == 2
        is_edge = is_break if joined is None else is_break & ~np.isin(starts - 1, joined)
        widths = np.where(is_edge, len(EDGE), 1)
        sequence = np.where(kinds, SPACE, codes[starts]).repeat(widths)
        sequence[(widths.cumsum() - widths)[is_edge, None] + np.arange(len(EDGE))] = EDGE
        return cls(sequence, (starts - 1).repeat(widths), is_break.repeat(widths))

    @cached_property
    def kinds(self) -> Array:
        """0 for a visible character, 1 for a space, 2 at a line break."""
        return np.where(self.resets, 2, self.codes == SPACE)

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
        places = (self.kinds == 0).nonzero()[0]
        is_start = labels[places] >= BEGINNING
        offsets = self.offsets[places]
        spans = np.empty((np.count_nonzero(is_start), 2), np.int64)
        spans[:, 0] = offsets[is_start]
        spans[:-1, 1] = offsets[:-1][is_start[1:]] + 1
        spans[-1:, 1] = offsets[-1:] + 1
        return spans

    def constrain(self, emissions: Array) -> Array:
        """Forbids labels that would lose a character, or start or break a token wrongly."""
        emissions += FORBIDDEN.take(self.kinds, axis=0)
        return emissions
