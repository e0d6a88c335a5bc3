"""Reads a linear model's decisions back from the scanners and weights that made them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordseam._kernel import gap_kinds
from wordseam.document import Document, Gap
from wordseam.engines.linear import _kernel as kernel
from wordseam.engines.linear.engine import LinearEngine
from wordseam.engines.linear.parameters import (
    CUT,
    JOIN,
    MIXED,
    SPACED,
    UNIT,
    UNSPACED,
    Array,
    Staged,
    Weights,
    scored_edges,
)
from wordseam.engines.linear.wording import Scene, in_words

# A logistic curve of this slope turns a score into a confidence. It is not calibrated per model.
SLOPE = 4.5
MOST_FEATURES = 5


@dataclass(frozen=True)
class Feature:
    description: str
    weight: float
    """Above 0 it speaks for a split, or in the word stage for the words chosen."""


@dataclass(frozen=True)
class Decision:
    level: str
    """`tokens`, `sentences` or `words`."""
    offset: int
    """Of the gap, or of the token's end."""
    is_split: bool
    confidence: float
    reason: str
    features: Sequence[Feature] = ()
    words: tuple[str, ...] = ()


def confidence(scores: Array) -> Array:
    share: Array = 1 / (1 + np.exp(-SLOPE * np.abs(scores) / UNIT))
    return share


class Scored(NamedTuple):
    """Decisions of one cascade."""

    staged: Staged
    places: Array
    """Offsets for gaps, and the tokens before them for edges."""
    slots: Array

    def outcome(self) -> tuple[Array, Array]:
        """Each score, and whether the quick scorer gave it."""
        quick, full, (low, high) = self.staged.quick, self.staged.full, self.staged.unsure
        first = quick.values[self.slots[:, : len(quick.templates)]].sum(axis=1)
        second = full.values[self.slots[:, len(quick.templates) :]].sum(axis=1)
        is_sure = (first < low) | (first > high)
        return np.where(is_sure, first, second), is_sure

    def weights(self, row: int, is_quick: bool) -> tuple[Weights, Array]:
        count = len(self.staged.quick.templates)
        if is_quick:
            return self.staged.quick, self.staged.quick.values[self.slots[row, :count]]
        return self.staged.full, self.staged.full.values[self.slots[row, count:]]


def strongest(scorer: Weights, weights: Array, scene: Scene) -> list[Feature]:
    # The order in which a `Scorer` lists its slots.
    templates = sorted(scorer.templates, key=lambda template: len(template.split()))
    return [
        Feature(in_words(templates[at], scene), round(float(weights[at]) / UNIT, 2))
        for at in np.argsort(-np.abs(weights), kind="stable")[:MOST_FEATURES]
        if weights[at]
    ]


@dataclass(frozen=True)
class Explainer:
    engine: LinearEngine
    line_break: Gap

    def decisions(self, document: Document) -> Iterator[Decision]:
        yield from self.token_decisions(document)
        yield from self.sentence_decisions(document)
        yield from self.word_decisions(document)

    def doubts(self, document: Document) -> tuple[Array, Array]:
        """The offset of each scored gap and edge, and the chance that it is decided wrongly."""
        gaps, edges = self.scored_gaps(document.text)[1], self.scored_edges(document)
        offsets = [*(each.places for each in gaps), document.spans[edges.places, 1]]
        scores = np.concatenate([each.outcome()[0] for each in (*gaps, edges)])
        return np.concatenate(offsets), 1 - confidence(scores)

    def scored_gaps(self, text: str) -> tuple[Array, list[Scored]]:
        tables = self.engine.tables
        scanner, parameters = tables.token_scanner(), tables.parameters
        survey = scanner.survey(text)
        offsets, verdicts = survey[survey[:, 5] >= MIXED][:, [0, 5]].T
        is_cut = np.isin(offsets, self.engine.spans(text)[:, 1])
        stages = {MIXED: parameters.mixed, UNSPACED: parameters.unspaced, SPACED: parameters.spaced}
        return survey, [
            Scored(staged, offsets[verdicts == kind], scanner.features(text, offsets, is_cut, kind))
            for kind, staged in stages.items()
        ]

    def scored_edges(self, document: Document) -> Scored:
        tables = self.engine.tables
        scanner = tables.sentence_scanner(kernel.Spans(document.text, document.spans))
        gaps = gap_kinds(document.text, document.spans, self.line_break)[:-1]
        tokens = scored_edges(gaps, tables.parameters.closed_edges[scanner.contexts()])
        return Scored(tables.parameters.edges, tokens, scanner.features(tokens, self.line_break))

    def token_decisions(self, document: Document) -> Iterator[Decision]:
        survey, cascades = self.scored_gaps(document.text)
        for offset, context, _, _, address, verdict in survey[survey[:, 1] == 0].tolist():
            if verdict in (JOIN, CUT) and not context:
                reason = (
                    "in or beside an address" if address else "always so between such characters"
                )
                yield Decision("tokens", offset, verdict == CUT, 1, reason)
        for scored in cascades:
            for row, (score, is_quick) in enumerate(zip(*scored.outcome(), strict=True)):
                offset = int(scored.places[row])
                features = strongest(*scored.weights(row, is_quick), Scene(document, offset))
                sureness = float(confidence(score))
                yield Decision("tokens", offset, bool(score > 0), sureness, "scored", features)

    def sentence_decisions(self, document: Document) -> Iterator[Decision]:
        text, spans, scored = document.text, document.spans, self.scored_edges(document)
        ends = set(self.engine.sentence_ends(text, spans, self.line_break).tolist())
        for row, (score, is_quick) in enumerate(zip(*scored.outcome(), strict=True)):
            token = int(scored.places[row])
            offset, is_end = int(spans[token, 1]), token + 1 in ends
            features = strongest(*scored.weights(row, is_quick), Scene(document, offset))
            reason = "scored" if is_end == (score > 0) else "overruled by its surroundings"
            yield Decision("sentences", offset, is_end, float(confidence(score)), reason, features)
        is_certain = gap_kinds(text, spans, self.line_break) == Gap.BLANK_LINE
        for offset in spans[is_certain, 1].tolist():
            yield Decision("sentences", offset, True, 1, "the paragraph ends")
        for end in ends - {
            *(scored.places + 1).tolist(),
            *(np.flatnonzero(is_certain) + 1).tolist(),
        }:
            yield Decision(
                "sentences", int(spans[end - 1, 1]), True, 1, "a quote stays with its text"
            )

    def word_decisions(self, document: Document) -> Iterator[Decision]:
        tables = self.engine.tables
        parameters, spans = tables.parameters, kernel.Spans(document.text, document.spans)
        chooser = kernel.Chooser(spans, tables.readings, tables.reading_scorer)
        peeler = kernel.Peeler(tables.affixes, tables.readings, tables.affix_scorer)
        for token, form in enumerate(document.tokens):
            words, folded = document.multiwords.get(token, ()), kernel.fold(form)
            scene = Scene(document, int(document.spans[token, 1]), token)
            readings = parameters.multiwords.readings.get(folded, ())
            if len(readings) > 1:
                rows = parameters.readings.values[np.array(chooser.features(token, folded))]
                best, second = rows[np.argsort(-rows.sum(axis=1), kind="stable")[:2]]
                # Each reading is scored for and against, so their difference counts twice.
                reason = "one of several readings, by its context"
                yield word_decision(words, reason, parameters.readings, (best - second) / 2, scene)
            elif words and readings:
                yield Decision("words", scene.offset, True, 1, "the corpus has it so", words=words)
            elif words:
                sides = (
                    peeler.features(folded, end, "", kernel.case_of(form)) for end in (False, True)
                )
                tried = (parameters.affixes.values[row] for _, slots in sides for row in slots)
                best = max(tried, key=np.sum)
                yield word_decision(
                    words, "unknown, and has an affix", parameters.affixes, best, scene
                )


def word_decision(
    words: Sequence[str], reason: str, scorer: Weights, weights: Array, scene: Scene
) -> Decision:
    sureness, features = float(confidence(weights.sum())), strongest(scorer, weights, scene)
    return Decision("words", scene.offset, bool(words), sureness, reason, features, tuple(words))
