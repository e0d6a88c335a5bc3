"""An engine's three stages, under a user's options and corrections."""

import re
from typing import Literal, get_args

import numpy as np

from wordseam._kernel import gap_kinds, slices
from wordseam.document import WHITESPACE, Document, Gap, Multiwords, Offsets, match_spans
from wordseam.engines import load_engine
from wordseam.errors import WordseamError
from wordseam.model import Model

Newline = Literal["auto", "space", "break", "sentence"]

NEWLINE_MODES: tuple[str, ...] = get_args(Newline)
LINE_BREAKS = {"auto": Gap.LINE_BREAK, "space": Gap.SPACE}
NOT_BLANKS = re.compile(f"[^{WHITESPACE}]+")
LONGEST_SENTENCE = 50_000
"""In tokens. Without a limit, text that has no punctuation could not be streamed."""


class Segmenter:
    def __init__(self, model: Model, newline: Newline, pretokenized: bool) -> None:
        if newline not in NEWLINE_MODES:
            raise WordseamError(f"newline is {newline!r}; choose from {', '.join(NEWLINE_MODES)}")
        self.engine = load_engine(model)
        self.pretokenized = pretokenized
        self.line_break = LINE_BREAKS.get(newline, Gap.BLANK_LINE)
        """The kind of gap that a single line break counts as."""
        self.lines_are_sentences = newline == "sentence"
        self.corrector = None
        if any(model.corrections.values()):
            from wordseam.corrections import Corrector

            self.corrector = Corrector(model.corrections)

    def spans(self, text: str) -> Offsets:
        spans = match_spans(NOT_BLANKS, text) if self.pretokenized else self.engine.spans(text)
        return self.corrector.apply(text, spans) if self.corrector else spans

    def sentence_ends(self, text: str, spans: Offsets) -> Offsets:
        """Before `capped`."""
        if self.lines_are_sentences:
            return np.flatnonzero(gap_kinds(text, spans) >= Gap.LINE_BREAK) + 1
        ends = self.engine.sentence_ends(text, spans, self.line_break)
        if self.corrector:
            is_certain = gap_kinds(text, spans, self.line_break)[ends - 1] == Gap.BLANK_LINE
            lasts = map(self.corrector.is_abbreviation, slices(text, spans[ends - 1]))
            ends = ends[is_certain | ~np.fromiter(lasts, bool)]
        return ends

    def capped(self, ends: Offsets, count: int) -> Offsets:
        """Adds an end wherever a sentence among `count` tokens grows to `LONGEST_SENTENCE`."""
        if count <= LONGEST_SENTENCE or self.lines_are_sentences:
            return ends
        starts, stops = np.append(0, ends), np.append(ends, count)
        forced = [
            np.arange(starts[at] + LONGEST_SENTENCE, stops[at], LONGEST_SENTENCE)
            for at in np.flatnonzero(stops - starts > LONGEST_SENTENCE)
        ]
        return np.sort(np.concatenate([ends, *forced]))

    def multiwords(self, text: str, spans: Offsets) -> Multiwords:
        found = self.engine.multiwords(text, spans)
        if not (self.corrector and found):
            return found
        protected = set(self.corrector.tokens_made(text, spans).tolist())
        return {token: words for token, words in found.items() if token not in protected}

    def document(self, text: str, sentences: bool = True, words: bool = True) -> Document:
        """Runs only the later stages that are asked for."""
        spans = self.spans(text)
        document = Document(text, spans, spans[:0, 0])
        if sentences:
            document.sentence_ends = self.capped(self.sentence_ends(text, spans), len(spans))
        if words:
            document.multiwords = self.multiwords(text, spans)
        return document
