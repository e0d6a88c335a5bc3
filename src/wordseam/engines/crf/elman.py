"""The Elman character language model, whose most active hidden units are features."""

from dataclasses import dataclass

import numpy as np

from wordseam.engines.crf._kernel import most_active_units
from wordseam.engines.crf.characters import Array, Characters
from wordseam.engines.crf.templates import ELMAN_UNITS


@dataclass(frozen=True)
class Elman:
    """state = sigmoid(inputs[symbol] + state @ recurrent)"""

    alphabet: Array
    """Sorted code points. Symbol 0 stands for any other."""
    inputs: Array
    recurrent: Array

    def symbols(self, codes: Array) -> Array:
        places = np.searchsorted(self.alphabet, codes)
        return np.where(self.alphabet.take(places, mode="clip") == codes, places + 1, 0)

    def units(self, characters: Characters) -> Array:
        symbols = self.symbols(characters.codes)
        found: Array = most_active_units(
            self.inputs, self.recurrent, symbols, characters.resets, ELMAN_UNITS
        )
        return found
