"""Trains the word stage."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from wordseam.engines.linear import _kernel as kernel
from wordseam.engines.linear.parameters import MultiwordTable, Parameters, Weights
from wordseam.engines.linear.training import recipes
from wordseam.engines.linear.training.derivation import Affix, derive
from wordseam.engines.linear.training.fitting import Examples
from wordseam.engines.linear.training.samples import Fold

Reading = tuple[str, ...]
Readings = Mapping[str, list[Reading]]

LONGEST_TOKEN = 64
RAREST_READING = 0.02


def train_words(start: Parameters, folds: Sequence[Fold], seed: int) -> Parameters:
    counts: dict[str, Counter[Reading]] = defaultdict(Counter)
    for fold in folds:
        for _, token, reading in gold_readings(fold):
            counts[token][reading] += 1
    if not follows_convention(counts, start.multiwords):
        start = replace(start, multiwords=MultiwordTable(), readings=Weights(), affixes=Weights())
    readings = merge_readings(counts, start.multiwords)
    if not readings:
        return replace(start, multiwords=MultiwordTable())
    derivations = {
        (token, reading): derive(token, reading) if reading else []
        for token, options in counts.items()
        for reading in options
    }
    uses = Counter(affix for affixes in derivations.values() for affix in affixes or ())
    inherited = {
        (side, cut, tuple(words), back) for side, cut, words, back in start.multiwords.affixes
    }
    affixes = sorted(inherited | {affix for affix, count in uses.items() if count > 1})
    return replace(
        start,
        multiwords=MultiwordTable(readings, affixes),
        readings=train_choice(start.readings, folds, readings, seed),
        affixes=train_peeling(start.affixes, folds, derivations, affixes, seed),
    )


def gold_readings(fold: Fold) -> Iterator[tuple[int, str, Reading]]:
    """Each token's index, folded form and folded words."""
    document, folded = fold.original.document, cache(kernel.fold)
    for at, token in enumerate(document.tokens[: fold.original.count]):
        words = tuple(filter(None, map(folded, document.multiwords.get(at, ()))))
        if len(token) <= LONGEST_TOKEN:
            yield at, folded(token), words if len(words) > 1 else ()


def follows_convention(counts: Mapping[str, Counter[Reading]], base: MultiwordTable) -> bool:
    """Whether the corpus reads the base's multiword tokens as the base does."""
    agreements = [
        counts[token].most_common(1)[0][0] in map(tuple, readings)
        for token, readings in base.readings.items()
        if token in counts
    ]
    return agreements.count(False) <= max(2, 0.3 * len(agreements))


def merge_readings(counts: Mapping[str, Counter[Reading]], base: MultiwordTable) -> Readings:
    """The corpus has the last word, unless the base knows a token to have several readings."""
    merged = {token: [*map(tuple, readings)] for token, readings in base.readings.items()}
    for token, options in counts.items():
        own = [each for each, n in options.most_common() if n >= RAREST_READING * options.total()]
        inherited = merged.get(token, [])
        is_undecided = len(inherited) > 1 and options.total() < 1 / RAREST_READING
        merged[token] = list(dict.fromkeys(own + inherited)) if is_undecided else own
    return {token: readings for token, readings in sorted(merged.items()) if any(readings)}


def train_choice(base: Weights, folds: Sequence[Fold], readings: Readings, seed: int) -> Weights:
    examples = Examples(recipes.READINGS, base)
    splitter = kernel.WordSplitter({}, set(), peeler_for([], {}), examples.scorer)
    for fold in folds:
        tokens, gaps = fold.original.document.tokens, fold.original.document.gaps
        choices = [
            (splitter.row(tokens, gaps, at, option), option == reading)
            for at, token, reading in gold_readings(fold)
            if len(readings.get(token, ())) > 1
            for option in readings[token]
        ]
        examples.add(np.array([row for row, _ in choices]), np.array([ok for _, ok in choices]))
    return examples.fit(seed)


def peeler_for(affixes: list[Affix], ratings: dict[str, int]) -> kernel.Peeler:
    return kernel.Peeler(affixes, ratings, Weights().scorer(kernel.AFFIX_ATOMS))


def train_peeling(
    base: Weights,
    folds: Sequence[Fold],
    derivations: Mapping[tuple[str, Reading], list[Affix] | None],
    affixes: list[Affix],
    seed: int,
) -> Weights:
    """Each distinct token is one example, since unseen tokens resemble rare ones."""
    examples = Examples(recipes.AFFIXES, base)
    waiting = dict(derivations)
    for fold in folds:
        peeler = peeler_for(affixes, fold.vocabulary.word_ratings())
        tokens = fold.original.document.tokens
        rows, labels = [], []
        for at, word, reading in gold_readings(fold):
            if (derivation := waiting.pop((word, reading), None)) is None:
                continue
            for is_suffix in (False, True):
                previous = ""
                for right in [*(each for each in derivation if each[0] == is_suffix), None]:
                    for affix in peeler.candidates(word, is_suffix):
                        rows.append(peeler.row(word, affix, previous, kernel.case_of(tokens[at])))
                        labels.append(affix == right)
                    if right:
                        word, previous = kernel.peel(word, right), right[1]
        examples.add(np.array(rows), np.array(labels))
    return examples.fit(seed)
