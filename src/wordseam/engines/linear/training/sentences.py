"""Trains the sentence stage."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordseam.document import Document, Gap
from wordseam.engines.linear._kernel import EDGE_ATOMS, EDGE_CONTEXTS, SentenceScanner, Table
from wordseam.engines.linear.parameters import Array, Parameters, Weights
from wordseam.engines.linear.training import recipes
from wordseam.engines.linear.training.fitting import Examples
from wordseam.engines.linear.training.samples import Fold

# A context is closed when at most this share of its edges are ends, out of this many.
CLOSING_RATE = 0.002
CLOSING_COUNT = 100
# Ends are rare, and each counts this many times.
END_WEIGHT = 2


def scanner_for(records: Table) -> SentenceScanner:
    return SentenceScanner(np.zeros(EDGE_CONTEXTS), records, Weights().scorer(EDGE_ATOMS))


def label_edges(document: Document) -> tuple[Array, Array, Array]:
    """For each token but the last: the gap after it, its context, and whether a sentence ends."""
    gaps = document.gaps
    contexts = scanner_for(Table([], 0)).contexts(document.text, document.spans, gaps)
    return gaps[:-1], contexts, np.isin(np.arange(1, len(gaps)), document.sentence_ends)


def close_edges(folds: Sequence[Fold], inherited: Array) -> Array:
    labelled = [label_edges(passage.document) for fold in folds for passage in fold.passages]
    gaps, contexts, is_end = map(np.concatenate, zip(*labelled, strict=True))
    seen = np.bincount(contexts[gaps < Gap.LINE_BREAK], minlength=EDGE_CONTEXTS)
    ends = np.bincount(contexts[(gaps < Gap.LINE_BREAK) & is_end], minlength=EDGE_CONTEXTS)
    is_rare = ends <= CLOSING_RATE * seen
    closed: Array = is_rare & ((seen >= CLOSING_COUNT) | (inherited > 0))
    return closed.astype(np.uint8)


def train_sentences(start: Parameters, folds: Sequence[Fold], seed: int) -> Parameters:
    closed = close_edges(folds, start.closed_edges)
    examples = Examples(recipes.EDGES, start.edges)
    for fold in folds:
        scanner = scanner_for(fold.vocabulary.records())
        for passage in fold.passages:
            document = passage.document
            gaps, contexts, is_end = label_edges(document)
            is_open = np.where(gaps < Gap.LINE_BREAK, closed[contexts] == 0, gaps == Gap.LINE_BREAK)
            tokens = np.flatnonzero(is_open[: passage.count])
            atoms = scanner.atoms(document.text, document.spans, document.gaps, tokens)
            examples.add(
                atoms,
                is_end[tokens],
                passage.weight * np.where(is_end[tokens], END_WEIGHT, 1),
                fold.group,
            )
    return replace(start, closed_edges=closed, edges=examples.fit(seed))
