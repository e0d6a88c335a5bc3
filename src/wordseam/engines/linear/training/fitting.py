"""Turns labelled rows of atoms into 16-bit weights."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from wordseam.engines.linear._kernel import Scorer, Solver
from wordseam.engines.linear.parameters import UNIT, Array, Weights

PRIVATE_SLOTS = 1 << 23


@dataclass(frozen=True)
class Recipe:
    atoms: Sequence[str]
    templates: Sequence[str]
    bits: int
    cost: float
    """The SVM's C: how far the corpus may pull the weights from the base's."""


@dataclass
class Examples:
    """Collects one scorer's examples, and fits it starting from the base's weights."""

    recipe: Recipe
    base: Weights
    batches: list[tuple[Array, Array, Array, Array]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.templates = list(dict.fromkeys([*self.recipe.templates, *self.base.templates]))
        # A slot is the low bits of a hash, so repeating a smaller table keeps its scores.
        self.start = np.resize(self.base.values, max(1 << self.recipe.bits, len(self.base.values)))
        self.scorer = Scorer(self.recipe.atoms, self.templates, self.start)

    def add(self, atoms: Array, labels: Array, weight: float | Array = 1, group: int = 0) -> None:
        if count := len(labels):
            features = self.scorer.features(atoms)
            self.batches.append((features, labels, np.full(count, weight), np.full(count, group)))

    def gathered(self) -> tuple[Array, Array, Array, Array]:
        """Features, labels, weights and groups."""
        if len(self.batches) > 1:
            features, labels, weights, groups = map(np.concatenate, zip(*self.batches, strict=True))
            self.batches = [(features, labels, weights, groups)]
        return self.batches[0]

    def fit(self, seed: int) -> Weights:
        """With several groups, each also gets private weights, which are then thrown away.

        Those soak up one corpus's quirks, so the shared weights keep what corpora agree on.
        """
        if not self.batches:
            return self.base
        features, labels, weights, groups = self.gathered()
        offsets = self.start[features].sum(axis=1) / UNIT
        size = len(self.start)
        if groups.any():
            private = (features + groups.astype(np.int32)[:, None] * 1_000_003) % PRIVATE_SLOTS
            features = np.hstack([features, (size + private) * (features != 0)])
        solver = Solver(
            features,
            labels,
            offsets,
            weights * self.recipe.cost,
            size + PRIVATE_SLOTS * bool(groups.any()),
        )
        change = np.rint(solver.solve(seed)[:size] * UNIT)
        return Weights(self.templates, (self.start + change).clip(-32767, 32767).astype(np.int16))

    def scores(self, weights: Weights) -> Array:
        if not self.batches:
            return np.zeros(0, int)
        scores: Array = weights.values[self.gathered()[0]].sum(axis=1)
        return scores
