"""Turns labelled rows of features into 16-bit weights."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from wordseam.engines.linear._kernel import Solver
from wordseam.engines.linear.parameters import UNIT, Array, Staged, Weights

PRIVATE_SLOTS = 1 << 23


@dataclass(frozen=True)
class Recipe:
    templates: Sequence[str] = ()
    bits: int = 3
    cost: float = 1
    """The SVM's C: how far the corpus may pull the weights from the base's."""
    negligible: tuple[int, ...] = (10, 2, 1)
    """The largest change that pruning drops, for a feature seen once, twice, or more often."""


class Fitting(NamedTuple):
    seed: int
    is_pruned: bool = False


@dataclass(frozen=True)
class StagedRecipe:
    full: Recipe
    quick: Recipe = field(default_factory=Recipe)
    unsure: tuple[float, float] = (0, 0)
    hasty: tuple[float, float] = (0, 0)
    """A narrower `unsure`, for a model that is to be as fast as it can."""

    def hastened(self, staged: Staged) -> Staged:
        return replace(staged, unsure=in_units(self.hasty)) if staged.quick.templates else staged


def in_units(margins: Sequence[float]) -> list[int]:
    return [round(margin * UNIT) for margin in margins]


class Examples:
    """Collects one scorer's examples, and fits it starting from the base's weights."""

    def __init__(self, recipe: Recipe, base: Weights) -> None:
        self.recipe, self.base = recipe, base
        # A slot is the low bits of a hash, so repeating a smaller table keeps its scores.
        self.start = Weights(
            list(dict.fromkeys([*recipe.templates, *base.templates])),
            np.resize(base.values, max(1 << recipe.bits, len(base.values))),
        )
        self.batches: list[tuple[Array, Array, Array, Array]] = []

    def add(self, slots: Array, labels: Array, weight: float | Array = 1, group: int = 0) -> None:
        if (count := len(labels)) and self.start.templates:
            self.batches.append((slots, labels, np.full(count, weight), np.full(count, group)))

    def gathered(self) -> tuple[Array, Array, Array, Array]:
        """Features, labels, weights and groups."""
        if len(self.batches) > 1:
            features, labels, weights, groups = map(np.concatenate, zip(*self.batches, strict=True))
            self.batches = [(features, labels, weights, groups)]
        return self.batches[0]

    def fit(self, fitting: Fitting) -> Weights:
        """With several groups, each also gets private weights, which are then thrown away.

        Those soak up one corpus's quirks, so the shared weights keep what corpora agree on.
        """
        if not self.batches:
            return self.base
        features, labels, weights, groups = self.gathered()
        start = self.start.values
        offsets = self.scores(self.start) / UNIT
        if groups.any():
            private = (features + groups.astype(np.int32)[:, None] * 1_000_003) % PRIVATE_SLOTS
            features = np.hstack([features, (len(start) + private) * (features != 0)])
        size = len(start) + PRIVATE_SLOTS * bool(groups.any())
        solver = Solver(features, labels, offsets, weights * self.recipe.cost, size)
        change = np.rint(solver.solve(fitting.seed)[: len(start)] * UNIT)
        if fitting.is_pruned:
            sightings = np.bincount(self.gathered()[0].ravel(), minlength=len(start))
            change[abs(change) <= np.take(self.recipe.negligible, sightings - 1, mode="clip")] = 0
        return Weights(self.start.templates, (start + change).clip(-32767, 32767).astype(np.int16))

    def scores(self, weights: Weights) -> Array:
        if not self.batches:
            return np.zeros(0, int)
        scores: Array = weights.values[self.gathered()[0]].sum(axis=1)
        return scores


class StagedExamples:
    """Both scorers learn from every example, so the full one is as good as it would be alone."""

    def __init__(self, recipe: StagedRecipe, base: Staged) -> None:
        self.quick, self.full = Examples(recipe.quick, base.quick), Examples(recipe.full, base.full)
        self.start = Staged(self.quick.start, self.full.start, in_units(recipe.unsure))

    def add(self, slots: Array, labels: Array, weight: float | Array = 1, group: int = 0) -> None:
        count = len(self.start.quick.templates)
        self.quick.add(slots[:, :count], labels, weight, group)
        self.full.add(slots[:, count:], labels, weight, group)

    def fit(self, fitting: Fitting) -> Staged:
        return Staged(self.quick.fit(fitting), self.full.fit(fitting), self.start.unsure)
