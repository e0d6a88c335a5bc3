"""A text's units, and the transitions between them."""

from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray

from wordseam._kernel import slices
from wordseam.document import BARRIERS, WHITESPACE, Offsets, match_spans

UNIT = regex.compile(rf"[\p{{L}}\p{{M}}\p{{N}}]+|[^{WHITESPACE}]")
BARRIER = regex.compile(f"[{BARRIERS}]")


@dataclass(frozen=True)
class Transitions:
    """A unit is a run of letters and digits, or one other character."""

    spans: Offsets
    units: list[str]
    is_space: NDArray[np.bool_]
    is_barrier: NDArray[np.bool_]
    """At a line break or a tab, which no token holds."""

    @classmethod
    def of(cls, text: str) -> "Transitions":
        spans = match_spans(UNIT, text)
        barriers = [each.start() for each in BARRIER.finditer(text)]
        is_barrier = np.diff(np.searchsorted(barriers, spans[:, 0])) > 0
        return cls(spans, slices(text, spans), spans[:-1, 1] < spans[1:, 0], is_barrier)

    def splits(self, tokens: Offsets) -> NDArray[np.bool_]:
        """The class of each transition under a tokenization."""
        return np.isin(self.spans[:-1, 1], tokens[:, 1])

    def tokens(self, is_split: NDArray[np.bool_]) -> Offsets:
        """The inverse of `splits`."""
        if not self.units:
            return self.spans
        starts, ends = self.spans.T
        return np.column_stack([starts[np.append(True, is_split)], ends[np.append(is_split, True)]])
