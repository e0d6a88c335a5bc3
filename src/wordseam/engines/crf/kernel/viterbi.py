"""Finds the best labels under exported CRF weights."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.kernel.buffers import flat, zeros
    from wordseam.kernel.hashing import Table
    from wordseam.kernel.types import Int, Real, Reals, U8s, U64s

# Outside, inside, beginning of a token, and start of a sentence.
LABELS = cython.declare(cython.const[Int], 4)


@cython.final
@cython.cclass
class Decoder:
    rows: Table
    weights: Reals
    transitions: Reals

    def __init__(self, keys: Any, weights: Any, transitions: Any) -> None:
        self.rows = Table(keys, np.arange(1, len(keys) + 1))
        unknown = np.zeros((1, LABELS))
        self.weights = flat(np.vstack([unknown, weights.reshape(len(keys), LABELS)]), np.float64)
        self.transitions = flat(transitions.reshape(LABELS, LABELS), np.float64)

    def emissions(self, features: Any) -> Any:
        """For each row of feature keys, the sum of their weights for each label."""
        count: Int = features.shape[0]
        width: Int = features.shape[1]
        keys: U64s = flat(features, np.uint64)
        result = np.zeros((count, LABELS))
        sums: Reals = flat(result, np.float64)
        at: Int
        column: Int
        row: Int
        label: Int
        with cython.nogil:
            for at in range(count):
                for column in range(width):
                    # Keys that collide give a mix of their rows, which may lie outside.
                    row = self.rows.get(keys[at * width + column])
                    row = row if row * LABELS < self.weights.shape[0] else 0
                    for label in range(LABELS):
                        sums[at * LABELS + label] += self.weights[row * LABELS + label]
        return result

    def best_labels(self, emissions: Any) -> Any:
        """A score of minus infinity forbids a label or a transition."""
        count: Int = len(emissions)
        scores: Reals = flat(np.array(emissions).reshape(count, LABELS), np.float64)
        sources: U8s = zeros(count * LABELS, np.uint8)
        result = np.zeros(count, np.uint8)
        labels: U8s = flat(result, np.uint8)
        at: Int
        label: Int
        with cython.nogil:
            for at in range(1, count):
                self.step(scores, sources, at * LABELS)
            for at in range(count - 1, 0, -1):
                label = labels[at]
                labels[at - 1] = sources[at * LABELS + label]
        return result

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def step(self, scores: Reals, sources: U8s, row: Int) -> cython.void:
        top: Real = -1e300
        best: Real
        score: Real
        label: Int
        source: Int
        for label in range(LABELS):
            best = scores[row - LABELS] + self.transitions[label]
            for source in range(1, LABELS):
                score = scores[row - LABELS + source] + self.transitions[source * LABELS + label]
                if score > best:
                    best = score
                    sources[row + label] = source
            scores[row + label] += best
            top = max(top, scores[row + label])
        # Rounding then starts afresh wherever one label is forced, so lines stay independent.
        for label in range(LABELS):
            scores[row + label] -= top
