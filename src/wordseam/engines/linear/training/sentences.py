"""Trains the sentence stage."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordseam.document import Document, Gap
from wordseam.engines.linear._kernel import (
    EDGE_ATOMS,
    EDGE_CONTEXTS,
    Cascade,
    SentenceScanner,
    Spans,
    Table,
)
from wordseam.engines.linear.parameters import (
    UNIT,
    Array,
    Parameters,
    Staged,
    Weights,
    scored_edges,
)
from wordseam.engines.linear.training import recipes
from wordseam.engines.linear.training.fitting import Fitting, StagedExamples
from wordseam.engines.linear.training.samples import Fold

# A context is closed when at most this share of its edges are ends, out of this many.
CLOSING_RATE = 0.002
CLOSING_COUNT = 100
# A cautious model finds few rare ends anyway. It also closes a context whose ends are at most this
# share both of its edges and of the corpus's ends.
CAUTIOUS_CLOSING_RATE = 0.01
# Ends are rare, and each counts this many times.
END_WEIGHT = 2


def scanner_for(document: Document, records: Table, cascade: Cascade) -> SentenceScanner:
    spans = Spans(document.text, document.spans)
    return SentenceScanner(spans, np.zeros(EDGE_CONTEXTS, np.uint8), records, cascade)


def label_edges(document: Document) -> tuple[Array, Array, Array]:
    """For each token but the last: the gap after it, its context, and whether a sentence ends."""
    gaps = document.gaps
    contexts = scanner_for(document, Table([], 0), Staged().cascade(EDGE_ATOMS)).contexts()
    return gaps[:-1], contexts, np.isin(np.arange(1, len(gaps)), document.sentence_ends)


def train_sentences(
    start: Parameters, folds: Sequence[Fold], fitting: Fitting, caution: float = 0
) -> Parameters:
    labelled = [[label_edges(passage.document) for passage in fold.passages] for fold in folds]
    edges = (passage for fold in labelled for passage in fold)
    gaps, contexts, is_end = map(np.concatenate, zip(*edges, strict=True))
    seen = tally(contexts[gaps < Gap.LINE_BREAK])
    ends = tally(contexts[(gaps < Gap.LINE_BREAK) & is_end])
    is_rare = ends <= CLOSING_RATE * seen
    if caution:
        is_rare |= ends <= CAUTIOUS_CLOSING_RATE * np.minimum(seen, ends.sum())
    closed = is_rare & ((seen >= CLOSING_COUNT) | (start.closed_edges > 0))

    examples = StagedExamples(recipes.EDGES, start.edges)
    cascade = examples.start.cascade(EDGE_ATOMS)
    for fold, labels in zip(folds, labelled, strict=True):
        records = fold.vocabulary.records()
        for passage, (gaps, contexts, is_end) in zip(fold.passages, labels, strict=True):
            tokens = scored_edges(gaps[: passage.count], closed[contexts[: passage.count]])
            examples.add(
                scanner_for(passage.document, records, cascade).features(tokens),
                is_end[tokens],
                passage.weight * np.where(is_end[tokens], END_WEIGHT, 1),
                fold.group,
            )
    fitted = examples.fit(fitting)
    if caution and fitted.full.templates:
        fitted = replace(
            fitted, quick=cautious(fitted.quick, caution), full=cautious(fitted.full, caution)
        )
    return replace(
        start, closed_edges=closed.astype(np.uint8), edges=fitted, is_everyday=caution > 0
    )


def tally(contexts: Array) -> Array:
    return np.bincount(contexts, minlength=EDGE_CONTEXTS)


def cautious(weights: Weights, margin: float) -> Weights:
    values = weights.values.copy()
    # Both recipes have both templates. Each atom is 1: no stop, and a line break.
    atoms = np.ones(max(EDGE_ATOMS.values())[0] + 1)
    for template, sign in (("stop", -1), ("break stop", 1)):
        slots = Weights([template], values).scorer(EDGE_ATOMS).slots(atoms)
        values[slots] += sign * round(margin * UNIT)
    return replace(weights, values=values)
