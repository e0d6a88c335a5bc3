"""Trains the word stage."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import repeat

import numpy as np

from wordseam.engines.linear import _kernel as kernel
from wordseam.engines.linear.parameters import MultiwordTable, Parameters, Weights
from wordseam.engines.linear.training import recipes
from wordseam.engines.linear.training.derivation import Affix, derive
from wordseam.engines.linear.training.fitting import Examples, Fitting
from wordseam.engines.linear.training.samples import Fold

Reading = tuple[str, ...]
Readings = Mapping[str, list[Reading]]
Sightings = dict[tuple[str, Reading], list[int]]

LONGEST_TOKEN = 64
RAREST_READING = 0.02
RAREST_AFFIX = 0.02


def train_words(start: Parameters, folds: Sequence[Fold], fitting: Fitting) -> Parameters:
    if not (start.multiwords.readings or any(f.original.document.multiwords for f in folds)):
        return start
    sighted = [(fold, gold_readings(fold)) for fold in folds]
    counts: dict[str, Counter[Reading]] = defaultdict(Counter)
    for _, sightings in sighted:
        for (token, reading), places in sightings.items():
            counts[token][reading] += len(places)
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
    affixes = sorted(inherited | worth_trying(uses, counts))
    return replace(
        start,
        multiwords=MultiwordTable(readings, affixes),
        readings=train_choice(start.readings, sighted, readings, fitting),
        affixes=train_peeling(start.affixes, sighted, derivations, affixes, fitting),
    )


def worth_trying(uses: Counter[Affix], tokens: Iterable[str]) -> set[Affix]:
    """Leaves out an affix whose letters are nearly always part of the word."""
    affixes = [affix for affix, count in uses.items() if count > 1]
    places = {(is_suffix, len(letters)) for is_suffix, letters, _, _ in affixes}
    chances = Counter(
        (is_suffix, token[-size:] if is_suffix else token[:size])
        for token in tokens
        for is_suffix, size in places
    )
    return {affix for affix in affixes if uses[affix] >= RAREST_AFFIX * chances[affix[:2]]}


def gold_readings(fold: Fold) -> Sightings:
    """The fold's token indices, by folded form and folded words."""
    document = fold.original.document
    by_form = defaultdict(list)
    all_words = map(document.multiwords.get, range(fold.original.count), repeat(()))
    for at, key in enumerate(zip(document.tokens, all_words, strict=False)):
        by_form[key].append(at)
    found: Sightings = defaultdict(list)
    for (token, words), places in by_form.items():
        reading = words and tuple(filter(None, (kernel.fold(word).strip() for word in words)))
        if len(token) <= LONGEST_TOKEN:
            found[kernel.fold(token), reading if len(reading) > 1 else ()] += places
    return found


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
        if token not in merged and not any(options):
            continue
        own = [each for each, n in options.most_common() if n >= RAREST_READING * options.total()]
        inherited = merged.get(token, [])
        is_undecided = len(inherited) > 1 and options.total() < 1 / RAREST_READING
        merged[token] = list(dict.fromkeys(own + inherited)) if is_undecided else own
    return {token: readings for token, readings in sorted(merged.items()) if any(readings)}


def train_choice(
    base: Weights, sighted: Sequence[tuple[Fold, Sightings]], readings: Readings, fitting: Fitting
) -> Weights:
    examples = Examples(recipes.READINGS, base)
    scorer, table = examples.start.scorer(kernel.READING_ATOMS), kernel.Readings(readings, "", ())
    for fold, sightings in sighted:
        document = fold.original.document
        chooser = kernel.Chooser(kernel.Spans(document.text, document.spans), table, scorer)
        choices = [
            (slots, option == reading)
            for (token, reading), places in sightings.items()
            if len(readings.get(token, ())) > 1
            for at in places
            for option, slots in zip(readings[token], chooser.features(at, token), strict=True)
        ]
        examples.add(np.array([row for row, _ in choices]), np.array([ok for _, ok in choices]))
    return examples.fit(fitting)


def train_peeling(
    base: Weights,
    sighted: Sequence[tuple[Fold, Sightings]],
    derivations: Mapping[tuple[str, Reading], list[Affix] | None],
    affixes: list[Affix],
    fitting: Fitting,
) -> Weights:
    """Each distinct token is one example, since unseen tokens resemble rare ones."""
    examples = Examples(recipes.AFFIXES, base)
    scorer, indexed = examples.start.scorer(kernel.AFFIX_ATOMS), kernel.Affixes(affixes)
    waiting = dict(derivations)
    for fold, sightings in sighted:
        known = kernel.Readings({}, fold.vocabulary.lines, fold.vocabulary.word_ratings())
        peeler = kernel.Peeler(indexed, known, scorer)
        tokens = fold.original.document.tokens
        rows, labels = [], []
        for (word, reading), (at, *_) in sightings.items():
            if (derivation := waiting.pop((word, reading), None)) is None:
                continue
            for is_suffix in (False, True):
                previous = ""
                for right in [*(each for each in derivation if each[0] == is_suffix), None]:
                    found, slots = peeler.features(
                        word, is_suffix, previous, kernel.case_of(tokens[at])
                    )
                    rows += [*slots]
                    labels += [affix == right for affix in found]
                    if right:
                        word, previous = kernel.peel(word, right), right[1]
        examples.add(np.array(rows), np.array(labels))
    return examples.fit(fitting)
