"""Fits a CRF with python-crfsuite, and exports its weights."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pycrfsuite

from wordseam.document import Document
from wordseam.engines.crf._kernel import Hasher
from wordseam.engines.crf.characters import Array, Characters
from wordseam.engines.crf.elman import Elman
from wordseam.engines.crf.templates import Column, Template

LABEL_NAMES = "OIBS"
# A search wants quick, sparse fits. The final one converges, and spreads its weight.
TRIAL = {"max_iterations": 30, "c1": 0.01, "c2": 0.01}
FINAL = {"max_iterations": 80, "c1": 0, "c2": 0.2}
LONGEST_SEQUENCE = 4096


@dataclass(frozen=True)
class Examples:
    """Labelled characters. Their features are computed once, for every template to choose from."""

    characters: Characters
    labels: Array
    columns: list[Column]
    keys: Array
    sentence_starts: bool

    @classmethod
    def of(
        cls, corpus: Document, columns: list[Column], elman: Elman | None, sentence_starts: bool
    ) -> "Examples":
        characters = Characters.of(corpus.text)
        units = elman.units(characters) if elman else None
        keys = characters.features(Hasher(columns), np.arange(len(characters.codes)), units)
        labels = characters.labels(corpus, sentence_starts)
        return cls(characters, labels, columns, keys, sentence_starts)

    def features(self, template: Template, rows: slice) -> Array:
        return self.keys[rows][:, [self.columns.index(each) for each in template.columns]]

    def first(self, count: int) -> "Examples":
        """The lines that start among the first `count` characters."""
        ends = self.line_bounds()
        rows = slice(int(ends.take(np.searchsorted(ends, count), mode="clip")) + 1)
        whole = self.characters
        characters = Characters(whole.codes[rows], whole.offsets[rows], whole.resets[rows])
        return Examples(
            characters, self.labels[rows], self.columns, self.keys[rows], self.sentence_starts
        )

    def line_bounds(self) -> Array:
        """The place before each line, and the last place of all."""
        resets = self.characters.resets
        return np.flatnonzero(resets & np.append(~resets[1:], True))


class Fitter:
    """Hands the examples over once, and then fits with any fold left out."""

    def __init__(self, examples: Examples, template: Template, folds: int = 1) -> None:
        self.examples = examples
        self.trainer = pycrfsuite.Trainer("lbfgs", verbose=False)
        bounds = examples.line_bounds()
        cuts = np.union1d(bounds, np.arange(bounds[0], bounds[-1], LONGEST_SEQUENCE))
        # Folds are runs of whole lines, of about equal length.
        line_folds = (bounds - bounds[0]) * folds // (bounds[-1] - bounds[0] + 1)
        self.fold_of = line_folds[
            np.searchsorted(bounds, np.arange(len(examples.labels)), "right") - 1
        ]
        for start, end in pairwise(cuts.tolist()):
            items = feature_names(examples.features(template, slice(start, end)))
            labels = [LABEL_NAMES[label] for label in examples.labels[start:end].tolist()]
            # CRFsuite always learns label bigrams, unless no sequence has two items.
            step = len(items) if template.bigrams else 1
            for at in range(0, len(items), step):
                self.trainer.append(
                    items[at : at + step], labels[at : at + step], self.fold_of[start]
                )

    def fit(self, settings: dict[str, float], left_out: int = -1) -> dict[str, Any]:
        self.trainer.set_params(settings | {"feature.possible_transitions": True})
        with TemporaryDirectory() as folder:
            path = str(Path(folder, "model"))
            self.trainer.train(path, holdout=left_out)
            tagger = pycrfsuite.Tagger()
            with tagger.open(path):
                return export(tagger.info()) | {"sentence_starts": self.examples.sentence_starts}


def feature_names(keys: Array) -> list[list[bytes]]:
    names = np.frombuffer(keys.astype(">u8").tobytes().hex().encode(), "S16")
    listed: list[list[bytes]] = names.reshape(keys.shape).tolist()
    return listed


def export(learned: Any) -> dict[str, Any]:
    rows = {name: row for row, name in enumerate(sorted({n for n, _ in learned.state_features}))}
    weights, transitions = np.zeros((len(rows), 4), np.float32), np.zeros((4, 4), np.float32)
    for (name, label), weight in learned.state_features.items():
        weights[rows[name], LABEL_NAMES.index(label)] = weight
    for (source, label), weight in learned.transitions.items():
        transitions[LABEL_NAMES.index(source), LABEL_NAMES.index(label)] = weight
    keys = np.array([int(name, 16) for name in rows], np.uint64)
    return {"keys": keys, "weights": weights, "transitions": transitions}
