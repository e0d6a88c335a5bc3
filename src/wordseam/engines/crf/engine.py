"""Runs a CRF model."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from wordseam._kernel import gap_kinds
from wordseam.document import Document, Gap, Offsets
from wordseam.engines.crf._kernel import Decoder, Hasher
from wordseam.engines.crf.characters import (
    BEGINNING,
    INSIDE,
    OUTSIDE,
    SENTENCE_START,
    Array,
    Characters,
)
from wordseam.engines.crf.elman import Elman
from wordseam.engines.crf.templates import parse_grid
from wordseam.engines.fixed import TokensOnly

ROWS_AT_ONCE = 4096


class Labeller:
    """Exported weights, with the rule that a token's inside follows its beginning."""

    def __init__(self, parts: Mapping[str, Any]) -> None:
        self.transitions = np.array(parts["transitions"], np.float64).reshape(4, 4)
        if not (np.isfinite(self.transitions).all() and np.isfinite(parts["weights"]).all()):
            raise ValueError("a weight is not a number")
        self.transitions[OUTSIDE, INSIDE] = -np.inf
        if not parts["sentence_starts"]:
            self.transitions[:, SENTENCE_START] = -np.inf
        self.decoder = Decoder(parts["keys"], parts["weights"], self.transitions)

    def labels(self, characters: Characters, emissions: Array) -> Array:
        labels: Array = self.decoder.best_labels(characters.constrain(emissions))
        return labels


class CrfEngine(TokensOnly):
    def __init__(self, parts: Mapping[str, Any]) -> None:
        [template] = parse_grid(parts["template"])
        self.hasher = Hasher(template.columns)
        self.labeller = Labeller(parts)
        self.labels_sentences = parts["sentence_starts"]
        self.elman = None
        if template.elman:
            self.elman = Elman(*(parts[f"elman.{each.name}"] for each in fields(Elman)))
        self.spans("A check that the parts fit.")

    def emissions(self, characters: Characters, rows: Array) -> Array:
        units = self.elman.units(characters) if self.elman else None
        return np.concatenate(
            [
                self.labeller.decoder.emissions(
                    characters.features(self.hasher, rows[at : at + ROWS_AT_ONCE], units)
                )
                for at in range(0, len(rows) + 1, ROWS_AT_ONCE)
            ]
        )

    def spans(self, text: str) -> Offsets:
        characters = Characters.of(text)
        emissions = self.emissions(characters, np.arange(len(characters.codes)))
        return characters.spans(self.labeller.labels(characters, emissions))

    def sentence_ends(self, text: str, spans: Offsets, line_break: Gap) -> Offsets:
        """Chooses between S and T at each token, given the labels around it."""
        if not self.labels_sentences:
            return super().sentence_ends(text, spans, line_break)
        gaps = gap_kinds(text, spans, line_break)
        characters = Characters.of(text, joined=spans[gaps != Gap.BLANK_LINE, 1])
        labels = characters.labels(Document(text, spans, spans[:0, 0]), sentence_starts=False)
        rows = np.flatnonzero(labels == BEGINNING)[1:]
        emissions, transitions = self.emissions(characters, rows), self.labeller.transitions
        sentence, token = (
            emissions[:, label]
            + transitions[labels[rows - 1], label]
            + transitions[label, labels[rows + 1]]
            for label in (SENTENCE_START, BEGINNING)
        )
        is_end = gaps == Gap.BLANK_LINE
        is_end[:-1] |= sentence > token
        return np.flatnonzero(is_end) + 1


def load(parts: Mapping[str, Any]) -> CrfEngine:
    return CrfEngine(parts)
