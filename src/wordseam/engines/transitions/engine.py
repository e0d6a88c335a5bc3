"""Runs a transition classifier. All three kinds reduce to a sum of one weight for each feature."""

from collections.abc import Mapping
from itertools import repeat
from typing import Any

import numpy as np

from wordseam.document import Offsets
from wordseam.engines.fixed import TokensOnly
from wordseam.engines.transitions.units import Transitions


class TransitionEngine(TokensOnly):
    def __init__(self, parts: Mapping[str, Any]) -> None:
        self.by_space = np.reshape(parts["space"], 2)
        units = parts["units"].split("\n")[:-1]
        self.index = {unit: at for at, unit in enumerate(units, 1)}
        # Column 0 is for a unit that training never saw, which is no evidence either way.
        self.preceding, self.following = np.pad(
            parts["segments"].reshape(2, len(units)), ((0, 0), (1, 0))
        )

    def spans(self, text: str) -> Offsets:
        found = Transitions.of(text)
        units = np.fromiter(map(self.index.get, found.units, repeat(0)), np.int64)
        scores = (
            self.by_space[found.is_space * 1]
            + self.preceding[units[:-1]]
            + self.following[units[1:]]
        )
        return found.tokens((scores >= 0) | found.is_barrier)


def load(parts: Mapping[str, Any]) -> TransitionEngine:
    return TransitionEngine(parts)
