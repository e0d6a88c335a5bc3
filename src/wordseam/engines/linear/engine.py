"""Runs a linear model."""

import threading
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from wordseam.document import Gaps, Multiwords, Offsets
from wordseam.engines.linear import _kernel as kernel
from wordseam.engines.linear.parameters import Parameters
from wordseam.engines.linear.vocabulary import Count


class Stages(threading.local):
    """One thread's scanners, made on first use over tables that all threads share."""

    def __init__(self, engine: "LinearEngine") -> None:
        self.engine = engine

    @cached_property
    def tokens(self) -> kernel.TokenScanner:
        return kernel.TokenScanner(*self.engine.token_tables)

    @cached_property
    def sentences(self) -> kernel.SentenceScanner:
        return kernel.SentenceScanner(*self.engine.sentence_tables)

    @cached_property
    def words(self) -> kernel.WordSplitter:
        readings, whole, affixes, ratings = self.engine.word_tables
        peeler = kernel.Peeler(affixes, ratings, self.engine.affix_scorer)
        return kernel.WordSplitter(readings, whole, peeler, self.engine.reading_scorer)


class LinearEngine:
    reach = 160

    def __init__(self, parameters: Parameters) -> None:
        self.parameters = parameters
        gaps = (parameters.mixed, parameters.unspaced, parameters.spaced)
        self.token_tables = (
            parameters.gate.gate(),
            parameters.seen_words(parameters.vocabulary),
            parameters.lexicon.table(),
            [weights.scorer(kernel.GAP_ATOMS) for weights in gaps],
        )
        self.stages = Stages(self)
        # The other stages' tables wait until they are needed, but a misfit must show now.
        parameters.closed_edges.reshape(kernel.EDGE_CONTEXTS)
        self.edge_scorer = parameters.edges.scorer(kernel.EDGE_ATOMS)
        self.affix_scorer = parameters.affixes.scorer(kernel.AFFIX_ATOMS)
        self.reading_scorer = parameters.readings.scorer(kernel.READING_ATOMS)

    @cached_property
    def sentence_tables(self) -> Any:
        parameters = self.parameters
        return (
            parameters.closed_edges,
            parameters.vocabulary.records(),
            self.edge_scorer,
        )

    @cached_property
    def word_tables(self) -> Any:
        table, vocabulary = self.parameters.multiwords, self.parameters.vocabulary
        return (
            {token: [*map(tuple, readings)] for token, readings in table.readings.items()},
            set(vocabulary.only(vocabulary.counts[Count.TOKEN] > 0).words),
            [(side, letters, tuple(words), back) for side, letters, words, back in table.affixes],
            vocabulary.word_ratings(),
        )

    def tokens(self, text: str) -> list[str]:
        return self.stages.tokens.tokens(text)

    def spans(self, text: str) -> Offsets:
        spans: Offsets = self.stages.tokens.spans(text)
        return spans

    def sentence_ends(self, text: str, spans: Offsets, gaps: Gaps) -> Offsets:
        ends: Offsets = self.stages.sentences.ends(text, spans, gaps)
        return ends

    def multiwords(self, tokens: list[str], gaps: Gaps) -> Multiwords:
        if not self.parameters.multiwords.readings:
            return {}
        return self.stages.words.multiwords(tokens, gaps)


def load(parts: Mapping[str, Any]) -> LinearEngine:
    return LinearEngine(Parameters.from_parts(parts))
