"""Runs the stages on one text, passing its tokens between them in place."""

from collections.abc import Callable
from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.sentences import SentenceScanner
    from wordseam.engines.linear.kernel.tokens import WINDOW_TOKENS, TokenScanner
    from wordseam.engines.linear.kernel.words import WordSplitter
    from wordseam.kernel.buffers import flat
    from wordseam.kernel.spans import Spans, expand
    from wordseam.kernel.strings import Slicer
    from wordseam.kernel.text import WORTH_A_THREAD
    from wordseam.kernel.types import U32, I64s, Int

# Room for this many tokens is kept from one text to the next.
KEPT_TOKENS = cython.declare(cython.const[Int], 1 << 17)


@cython.final
@cython.cclass
class Pipeline:
    """Each thread needs its own. The later stages are made on first use, given `spans`."""

    spans: Spans
    scanner: TokenScanner
    slicer: Slicer
    makers: tuple[Callable[[Spans], Any], ...]
    sentence_scanner: SentenceScanner
    splitter: WordSplitter
    kept: Any
    kept_edges: I64s
    array: Any

    def __init__(self, scanner: TokenScanner, *makers: Callable[[Spans], Any]) -> None:
        self.spans, self.scanner, self.slicer, self.makers = Spans(), scanner, Slicer(), makers
        self.sentence_scanner = self.splitter = None  # type: ignore[assignment]
        self.kept = np.empty((KEPT_TOKENS, 2), np.int64)
        self.kept_edges = flat(self.kept, np.int64)

    def tokens(self, text: str) -> list[str]:
        self.start(text)
        self.scan_on()
        result = self.slicer.slices(self.spans)
        while not self.scanner.cells.finished:
            self.spans.count = 0
            self.scan_on()
            result += self.slicer.slices(self.spans)
        return self.done(result)

    def token_spans(self, text: str) -> Any:
        self.scan(text)
        return self.done(self.array[: self.spans.count].copy())

    def words(self, text: str) -> list[str]:
        self.scan(text)
        return self.done(expand(self.slicer.slices(self.spans), self.find_multiwords()))

    def sentences(self, text: str, line_break: U32) -> list[str]:
        self.scan(text)
        found: SentenceScanner = self.find_sentences(line_break)
        result: list[str] = []
        first: Int = 0
        at: Int
        for at in range(found.count):
            result.append(text[self.spans.start(first) : self.spans.end(found.ends[at] - 1)])
            first = found.ends[at]
        return self.done(result)

    def segment(self, text: str, line_break: U32) -> tuple[Any, Any, Any]:
        self.scan(text)
        spans = self.array[: self.spans.count].copy()
        return self.done((spans, self.copy_ends(line_break), self.find_multiwords()))

    def sentence_ends(self, text: str, spans: Any, line_break: U32) -> Any:
        self.spans.take(text, spans)
        return self.done(self.copy_ends(line_break))

    def multiwords(self, text: str, spans: Any) -> Any:
        self.spans.take(text, spans)
        return self.done(self.find_multiwords())

    @cython.cfunc
    def start(self, text: str) -> None:
        self.scanner.start(text)
        self.spans.text.point_at(text)
        self.array, self.spans.edges, self.spans.count = self.kept, self.kept_edges, 0

    @cython.cfunc
    def scan_on(self) -> None:
        if self.spans.text.length < WORTH_A_THREAD:
            self.scanner.scan(self.spans)
        else:
            with cython.nogil:
                self.scanner.scan(self.spans)

    @cython.cfunc
    def scan(self, text: str) -> None:
        self.start(text)
        self.scan_on()
        while not self.scanner.cells.finished:
            larger = np.empty((2 * len(self.array) + WINDOW_TOKENS, 2), np.int64)
            larger[: self.spans.count] = self.array[: self.spans.count]
            self.array, self.spans.edges = larger, flat(larger, np.int64)
            self.scan_on()

    @cython.cfunc
    def find_sentences(self, line_break: U32) -> SentenceScanner:
        if self.sentence_scanner is None:
            self.sentence_scanner = self.makers[0](self.spans)
        self.sentence_scanner.find(line_break)
        return self.sentence_scanner

    @cython.cfunc
    def copy_ends(self, line_break: U32) -> Any:
        found: SentenceScanner = self.find_sentences(line_break)
        return found.array[: found.count].copy()

    @cython.cfunc
    def find_multiwords(self) -> dict[int, Any]:
        if self.splitter is None:
            self.splitter = self.makers[1](self.spans)
        return self.splitter.multiwords()

    @cython.cfunc
    def done(self, result: Any) -> Any:
        """Lets go of the text, and of the memory that a long one took."""
        if self.spans.count > KEPT_TOKENS or self.array is not self.kept:
            self.start("")
            if self.sentence_scanner is not None:
                self.sentence_scanner.fit_memory()
        self.spans.text.point_at("")
        self.scanner.cells.text.point_at("")
        return result
