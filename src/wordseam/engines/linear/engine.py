"""Runs a linear model."""

import threading
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from wordseam.document import Document, Gap, Multiwords, Offsets
from wordseam.engines import Engine, Joins, Segments
from wordseam.engines.linear import _kernel as kernel
from wordseam.engines.linear.parameters import Parameters, StoredParameters


class Tables:
    """What all threads share. Those of the later stages wait until they are needed."""

    def __init__(self, parameters: Parameters) -> None:
        self.parameters = parameters
        self.gate = parameters.gate.gate()
        seen = parameters.vocabulary.entries()
        self.words = parameters.listed_words(spare=len(seen[0]))
        self.words.add(*seen)
        self.gap_cascades = parameters.gap_cascades()

    @cached_property
    def edge_cascade(self) -> kernel.Cascade:
        return self.parameters.edges.cascade(kernel.EDGE_ATOMS)

    @cached_property
    def affix_scorer(self) -> kernel.Scorer:
        return self.parameters.affixes.scorer(kernel.AFFIX_ATOMS)

    @cached_property
    def reading_scorer(self) -> kernel.Scorer:
        return self.parameters.readings.scorer(kernel.READING_ATOMS)

    @cached_property
    def spacing_scorer(self) -> kernel.Scorer:
        return self.parameters.spacing.scorer(kernel.SPACING_ATOMS)

    @cached_property
    def records(self) -> kernel.Table:
        return self.parameters.vocabulary.records()

    @cached_property
    def readings(self) -> kernel.Readings:
        by_token, vocabulary = self.parameters.multiwords.readings, self.parameters.vocabulary
        self.parameters.multiwords.check()
        if not by_token:
            return kernel.Readings({}, "", ())
        return kernel.Readings(by_token, vocabulary.lines, vocabulary.word_ratings())

    @cached_property
    def affixes(self) -> kernel.Affixes:
        return self.parameters.multiwords.indexed_affixes()

    def token_scanner(self) -> kernel.TokenScanner:
        has_list = bool(self.parameters.lexicon.lines)
        return kernel.TokenScanner(self.gate, self.words, has_list, self.gap_cascades)

    def sentence_scanner(self, spans: kernel.Spans) -> kernel.SentenceScanner:
        closed, is_everyday = self.parameters.closed_edges, bool(self.parameters.is_everyday)
        return kernel.SentenceScanner(spans, closed, self.records, self.edge_cascade, is_everyday)

    def word_splitter(self, spans: kernel.Spans) -> kernel.WordSplitter:
        return kernel.WordSplitter(
            spans, self.readings, self.reading_scorer, self.affixes, self.affix_scorer
        )


class Workspace(threading.local):
    """`threading.local` runs `__init__` again in each thread."""

    def __init__(self, tables: Tables) -> None:
        scanner = tables.token_scanner()
        self.pipeline = kernel.Pipeline(scanner, tables.sentence_scanner, tables.word_splitter)


class LinearEngine(Engine):
    reach = 160

    def __init__(self, parameters: Parameters) -> None:
        self.tables = Tables(parameters)
        self.own = Workspace(self.tables)

    def spans(self, text: str) -> Offsets:
        spans: Offsets = self.own.pipeline.token_spans(text)
        return spans

    def sentence_ends(self, text: str, spans: Offsets, line_break: Gap) -> Offsets:
        ends: Offsets = self.own.pipeline.sentence_ends(text, spans, line_break)
        return ends

    def multiwords(self, text: str, spans: Offsets) -> Multiwords:
        found: Multiwords = self.own.pipeline.multiwords(text, spans)
        return found

    def joins(self, document: Document) -> Joins | None:
        scorer = self.tables.spacing_scorer  # Made first, which checks even unused weights.
        if not self.tables.parameters.spacing.templates:
            return None
        spans = kernel.Spans(document.text, document.spans)
        joins: Joins = kernel.Spacer(spans, document.sentence_ends, scorer).joins()
        return joins

    def tokens(self, text: str) -> list[str]:
        return self.own.pipeline.tokens(text)

    def words(self, text: str) -> list[str]:
        return self.own.pipeline.words(text)

    def sentences(self, text: str, line_break: Gap) -> list[str]:
        return self.own.pipeline.sentences(text, line_break)

    def segment(self, text: str, line_break: Gap) -> Segments:
        return self.own.pipeline.segment(text, line_break)


def load(parts: Mapping[str, Any]) -> LinearEngine:
    return LinearEngine(StoredParameters(parts))
