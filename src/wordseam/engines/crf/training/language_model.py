"""Trains the Elman network to predict the next character: truncated backpropagation with Adam."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, log_softmax
from threadpoolctl import threadpool_limits

from wordseam.engines.crf.characters import PAD, Array, Characters
from wordseam.engines.crf.elman import Elman

LARGEST_ALPHABET = 512
STREAMS = 32
STEPS_BACK = 16
LEARNING_RATE = 0.004
MOST_PASSES = 10


@dataclass(frozen=True)
class LanguageModel:
    elman: Elman
    outputs: Array
    biases: Array

    @property
    def weights(self) -> list[Array]:
        return [self.elman.inputs, self.elman.recurrent, self.outputs, self.biases]

    def forward(self, symbols: Array, resets: Array, state: Array) -> tuple[Array, Array, Array]:
        """For symbols by step and stream: the states before and after each, and the predictions."""
        before = np.empty((*symbols.shape, state.shape[1]), np.float32)
        after = np.empty_like(before)
        for step, symbol in enumerate(symbols):
            before[step] = state * ~resets[step, :, None]
            state = after[step] = expit(
                self.elman.inputs[symbol] + before[step] @ self.elman.recurrent
            )
        return before, after, log_softmax(rows(after) @ self.outputs + self.biases, axis=1)

    def gradients(self, symbols: Array, resets: Array, state: Array) -> tuple[list[Array], Array]:
        """Of the mean loss in predicting each step from the last; and the final state."""
        before, after, log_probabilities = self.forward(symbols[:-1], resets, state)
        errors = np.exp(log_probabilities)
        errors[np.arange(len(errors)), symbols[1:].ravel()] -= 1
        errors /= len(errors)
        deltas = (errors @ self.outputs.T).reshape(after.shape)
        for step in reversed(range(len(after))):
            deltas[step] *= after[step] * (1 - after[step])
            if step:
                deltas[step - 1] += deltas[step] @ self.elman.recurrent.T * ~resets[step, :, None]
        seen = np.eye(len(self.biases), dtype=np.float32)[symbols[:-1].ravel()]
        layers = ((seen, rows(deltas)), (rows(before), rows(deltas)), (rows(after), errors))
        return [*(given.T @ delta for given, delta in layers), errors.sum(axis=0)], after[-1]

    def perplexity(self, text: str) -> float:
        symbols, resets = as_streams(self.elman, Characters.of(text), streams=1)
        state = np.zeros((1, len(self.outputs)), np.float32)
        log_probabilities = self.forward(symbols[:-1], resets, state)[2]
        return float(np.exp(-np.take_along_axis(log_probabilities, symbols[1:], axis=1).mean()))


def rows(array: Array) -> Array:
    return array.reshape(-1, array.shape[-1])


def as_streams(elman: Elman, characters: Characters, streams: int) -> tuple[Array, Array]:
    """Symbols and resets by step and stream. A line break is one reset space."""
    is_kept = ~characters.resets | np.append(~characters.resets[1:], True)
    length = max(int(is_kept.sum()) // streams, 2)
    symbols, resets = (
        np.resize(values[is_kept], (streams, length)).T
        for values in (elman.symbols(characters.codes), characters.resets)
    )
    return symbols, resets


def untrained(characters: Characters, size: int, seed: int) -> LanguageModel:
    codes, counts = np.unique(characters.codes[characters.codes != PAD], return_counts=True)
    alphabet = np.sort(codes[np.argsort(-counts, kind="stable")[:LARGEST_ALPHABET]])
    random, symbols = np.random.RandomState(seed), len(alphabet) + 1
    inputs, recurrent, outputs = (
        random.normal(mean, spread, shape).astype(np.float32)
        for mean, spread, shape in (
            (
                -2,
                1.5,
                (symbols, size),
            ),  # Most units start quiet, so that the active ones stand out.
            (0, size**-0.5, (size, size)),
            (0, 0.01, (size, symbols)),
        )
    )
    return LanguageModel(Elman(alphabet, inputs, recurrent), outputs, np.zeros(symbols, np.float32))


def train_language_model(text: str, size: int, budget: int, seed: int) -> LanguageModel:
    """Reads `budget` characters, going over a short text up to ten times."""
    characters = Characters.of(text)
    model = untrained(characters, size, seed)
    symbols, resets = as_streams(model.elman, characters, STREAMS)
    starts = range(0, len(symbols) - 1, STEPS_BACK)
    updates = max(1, min(budget // (STREAMS * STEPS_BACK), MOST_PASSES * len(starts)))
    means, squares = ([np.zeros_like(each) for each in model.weights] for _ in range(2))
    state = np.zeros((STREAMS, size), np.float32)
    with threadpool_limits(1):  # The same bytes on any number of cores.
        for update in range(1, updates + 1):
            start = starts[(update - 1) % len(starts)]
            window = slice(start, start + STEPS_BACK + 1)
            gradients, state = model.gradients(symbols[window], resets[window], state)
            rate = LEARNING_RATE * min(1, 2 * (1 - (update - 1) / updates))
            rate *= (1 - 0.99**update) ** 0.5 / (1 - 0.9**update)
            for weight, gradient, mean, square in zip(
                model.weights, gradients, means, squares, strict=True
            ):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient * gradient + 1e-16 - square)
                weight -= rate * mean / np.sqrt(square)
    return model
