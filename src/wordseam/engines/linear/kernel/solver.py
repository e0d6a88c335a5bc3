"""Fits a linear support vector machine by dual coordinate descent (Hsieh and others, 2008).

scikit-learn's solvers cannot start from another model's scores, and SciPy's L-BFGS gives dense
weights that vary with the BLAS in use. This one leaves untouched features at exactly 0.
"""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.kernel.buffers import flat, zeros
    from wordseam.kernel.types import I32s, I64s, Int, Real, Reals


@cython.final
@cython.cclass
class Solver:
    """Minimises |w|²/2 + Σ cost · max(0, 1 - sign · (offset + w · x))² over rows of slots."""

    slots: I32s
    signs: Reals
    offsets: Reals
    costs: Reals
    duals: Reals
    slack: Reals
    weights: Reals
    width: Int

    def __init__(self, features: Any, labels: Any, offsets: Any, costs: Any, size: int) -> None:
        if features.size and not 0 <= features.min() <= features.max() < size:
            raise ValueError("a feature lies outside the weights")
        count, self.width = features.shape
        self.slots = flat(features, np.int32)
        self.signs = flat(np.where(labels, 1.0, -1.0).reshape(count), np.float64)
        self.offsets = flat(np.broadcast_to(offsets, count), np.float64)
        self.costs = flat(np.broadcast_to(costs, count), np.float64)
        self.duals = zeros(count, np.float64)
        self.slack = zeros(count, np.float64)
        self.weights = zeros(size, np.float64)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def step(self, row: Int) -> Real:
        """Optimises one row's dual variable, and returns how far off it was."""
        score: Real = self.offsets[row]
        norm: Int = 0
        at: Int
        for at in range(row * self.width, (row + 1) * self.width):
            score += self.weights[self.slots[at]]
            norm += self.slots[at] != 0
        ridge: Real = 0.5 / self.costs[row]
        gradient: Real = self.signs[row] * score - 1 + ridge * self.duals[row]
        self.slack[row] = gradient if self.duals[row] == 0 else 0
        change: Real = max(-gradient / (norm + ridge), -self.duals[row])
        if change == 0:
            return 0
        self.duals[row] += change
        for at in range(row * self.width, (row + 1) * self.width):
            self.weights[self.slots[at]] += change * self.signs[row]
        self.weights[0] = 0
        return abs(gradient)

    def solve(self, seed: int, tolerance: float = 0.05, rounds: int = 60) -> Any:
        """The weights. Between full passes, rows that lie far outside the margin are skipped."""
        random = np.random.RandomState(seed)
        order: I64s
        worst: Real
        at: Int
        full = True
        for done in range(rounds):
            rows = np.flatnonzero(full | (np.asarray(self.slack) < 0.25))
            order = flat(random.permutation(rows), np.int64)
            worst = 0
            with cython.nogil:
                for at in range(len(order)):
                    worst = max(worst, self.step(order[at]))
            if full and worst < tolerance:
                break
            full = worst < tolerance or done % 8 == 1
        return np.asarray(self.weights)
