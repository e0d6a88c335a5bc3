"""Fits the paper's classifiers on its three features: IsASpace, and the two units."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import AdaBoostClassifier
from sklearn.naive_bayes import CategoricalNB
from sklearn.preprocessing import OneHotEncoder

from wordseam.engines import Lesson
from wordseam.engines.transitions.units import Transitions
from wordseam.errors import WordseamError

Array = NDArray[Any]


@dataclass(frozen=True)
class Settings:
    smoothing: float = 0.01
    """For Naive Bayes. Weka's 1 would outweigh the counts of most words."""
    rounds: int = 50
    """AdaBoost's number of decision stumps."""

    def __post_init__(self) -> None:
        if not (0 < self.smoothing < 1e9 and self.rounds > 0):
            raise WordseamError("smoothing and rounds must be above 0")


def train(engine: str, lesson: Lesson, settings: Settings) -> dict[str, Any]:
    found = Transitions.of(lesson.corpus.text)
    units = sorted(set(found.units))
    index = {unit: at for at, unit in enumerate(units)}
    codes = np.array([index[unit] for unit in found.units])
    features = np.column_stack([found.is_space, codes[:-1], codes[1:]])
    is_split = found.splits(lesson.corpus.spans)
    sizes = [2, len(units), len(units)]
    # One weight for each value of each feature, in favour of Split; the bias is in IsASpace's.
    if engine == "majority" or len(set(is_split)) < 2:
        weights = np.zeros(sum(sizes))
        weights[:2] = 1 if 2 * is_split.sum() >= len(is_split) else -1
    elif engine == "naive-bayes":
        weights = naive_bayes(features, is_split, sizes, settings.smoothing)
    else:
        weights = adaboost(features, is_split, sizes, settings.rounds, lesson.seed)
    return {
        "space": weights[:2],
        "units": "".join(unit + "\n" for unit in units),
        "segments": weights[2:],
    }


def naive_bayes(features: Array, is_split: Array, sizes: list[int], smoothing: float) -> Array:
    fitted = CategoricalNB(alpha=smoothing, min_categories=sizes).fit(features, is_split)
    weights: Array = np.concatenate([split - other for other, split in fitted.feature_log_prob_])
    weights[:2] += np.diff(fitted.class_log_prior_)
    return weights


def adaboost(features: Array, is_split: Array, sizes: list[int], rounds: int, seed: int) -> Array:
    indicators = OneHotEncoder(categories=[np.arange(n) for n in sizes]).fit_transform(features)
    fitted = AdaBoostClassifier(n_estimators=rounds, random_state=seed)
    fitted.fit(indicators.tocsc(), is_split)
    weights = np.zeros(sum(sizes))
    for stump, say in zip(fitted.estimators_, fitted.estimator_weights_, strict=False):
        # The root's vote, then that without the stump's indicator and that with it.
        votes = say * np.where(stump.tree_.value[:, 0].argmax(axis=1), 1, -1)
        if len(votes) == 1:
            weights[:2] += votes[0]
        else:
            weights[:2] += votes[1]
            weights[stump.tree_.feature[0]] += votes[2] - votes[1]
    return weights
