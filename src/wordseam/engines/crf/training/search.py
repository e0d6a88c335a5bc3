"""Chooses a template by cross-validation."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil, log
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs

from wordseam.engines.crf.engine import Labeller
from wordseam.engines.crf.templates import Template
from wordseam.engines.crf.training.fitting import TRIAL, Examples, Fitter
from wordseam.scoring import matching_spans

# Each round of successive halving keeps a quarter of the templates, on four times the text.
NARROWING = 4
FEWEST_CHARACTERS = 2000


class Trial(NamedTuple):
    template: str
    characters: int
    accuracy: float
    """Of the labels, which is what the search maximises."""
    recall: float
    """Of the tokens."""


def cross_validate(examples: Examples, template: Template, folds: int) -> Trial:
    fitter = Fitter(examples, template, folds)
    characters, features = examples.characters, examples.features(template, slice(None))
    predicted = np.zeros_like(examples.labels)
    used = np.unique(fitter.fold_of[~characters.resets]).tolist()
    for fold in used:
        labeller = Labeller(fitter.fit(TRIAL, left_out=fold if len(used) > 1 else -1))
        rows, emissions = fitter.fold_of == fold, np.zeros((len(features), 4))
        emissions[rows] = labeller.decoder.emissions(features[rows])
        predicted[rows] = labeller.labels(characters, emissions)[rows]
    is_right = (predicted == examples.labels)[~characters.resets]
    tokens = matching_spans(characters.spans(examples.labels), characters.spans(predicted))
    return Trial(str(template), len(is_right), 100 * float(is_right.mean()), tokens.recall)


@dataclass
class Search:
    """Templates come simplest first, and the simpler wins a tie. Each method returns its trials."""

    examples: Examples
    folds: int
    workers: int
    progress: Callable[[float], None]

    def trials(self, templates: Sequence[Template], examples: Examples) -> Iterator[Trial]:
        run = Parallel(self.workers, return_as="generator")
        trials: Iterator[Trial] = run(
            delayed(cross_validate)(examples, each, self.folds) for each in templates
        )
        return trials

    def halving(self, templates: Sequence[Template]) -> list[Trial]:
        rounds = max(1, ceil(log(len(templates), NARROWING)) - 1)
        table: list[Trial] = []
        for done in range(rounds):
            size = len(self.examples.labels) // NARROWING ** (rounds - 1 - done)
            scored = []
            for trial in self.trials(templates, self.examples.first(max(size, FEWEST_CHARACTERS))):
                scored.append(trial)
                self.progress((done + len(scored) / len(templates)) / rounds)
            table += scored
            kept = sorted(scored, key=lambda trial: -trial.accuracy)[
                : ceil(len(scored) / NARROWING)
            ]
            templates = [each for each in templates if str(each) in {k.template for k in kept}]
        return table

    def in_order(self, templates: Sequence[Template], patience: int | None) -> list[Trial]:
        """Stops once `patience` templates in a row are no better than the best before them."""
        table: list[Trial] = []
        step = effective_n_jobs(self.workers) if patience else len(templates)
        for start in range(0, len(templates), step):
            for trial in self.trials(templates[start : start + step], self.examples):
                table.append(trial)
                self.progress(len(table) / len(templates))
                if patience and len(table) - 1 - table.index(winner(table)) >= patience:
                    return table
        return table


def winner(table: Sequence[Trial]) -> Trial:
    return max(table, key=lambda trial: (trial.characters, trial.accuracy))
