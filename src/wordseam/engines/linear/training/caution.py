"""Makes a model slower to end a sentence where there is neither a stop nor a line break.

Treebanks run headings and list items on into the next sentence. In everyday text those have a line
of their own, so most such ends that a treebank teaches would be false.
"""

from dataclasses import replace

import numpy as np

from wordseam.engines.linear._kernel import EDGE_ATOMS, Scorer
from wordseam.engines.linear.parameters import UNIT, Parameters
from wordseam.model import Model


def cautious(model: Model, margin: float) -> Model:
    edges = Parameters.from_parts(model.parts).edges
    values = edges.values.copy()
    # Both templates are in the recipe. Each atom is 1: no stop, and a line break.
    atoms = np.ones((1, len(EDGE_ATOMS)))
    for template, sign in (("stop", -1), ("break stop", 1)):
        values[Scorer(EDGE_ATOMS, [template], values).features(atoms)] += sign * round(
            margin * UNIT
        )
    return replace(model, parts={**model.parts, "edges.values": values})
