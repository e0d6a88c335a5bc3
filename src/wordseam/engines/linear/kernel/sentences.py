"""The sentence stage: scores the token edges that its gate leaves open."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.edges import EdgeDescriber
    from wordseam.engines.linear.kernel.everyday import is_plain_end, mended_end
    from wordseam.engines.linear.kernel.scorer import Cascade
    from wordseam.kernel.buffers import empty, flat
    from wordseam.kernel.characters import DIGIT
    from wordseam.kernel.hashing import Table
    from wordseam.kernel.spans import BLANK_LINE, LINE_BREAK, Spans
    from wordseam.kernel.text import WORTH_A_THREAD
    from wordseam.kernel.types import U32, Bool, I32s, I64s, Int, U8s

# An edge's context: the classes on its two sides, whether whitespace parts them, and whether a
# mark comes before the token on the left.
EDGE_CONTEXTS = 4 * 64 * 64
CERTAIN = cython.declare(cython.const[Int], 1 << 14)
# Between these scores an edge ends a sentence only if no edge within two tokens scores higher.
SURE = cython.declare(cython.const[Int], 51)
UNSURE = cython.declare(cython.const[Int], -26)
# Working memory for this many tokens is kept from one text to the next.
KEPT_EDGES = cython.declare(cython.const[Int], 1 << 16)


@cython.final
@cython.cclass
class SentenceScanner:
    """Works on whatever tokens `spans` holds, so each thread needs its own."""

    spans: Spans
    describer: EdgeDescriber
    closed: U8s
    cascade: Cascade
    is_everyday: Bool
    scores: I32s
    array: Any
    ends: I64s
    """The index of the token after each sentence."""
    count: Int

    def __init__(
        self, spans: Spans, closed: Any, records: Table, cascade: Cascade, is_everyday: Bool = False
    ) -> None:
        self.spans = spans
        self.describer = EdgeDescriber(spans, records)
        self.closed = flat(np.reshape(closed, EDGE_CONTEXTS), np.uint8)
        self.cascade, self.is_everyday = cascade, is_everyday
        self.reserve(KEPT_EDGES)

    @cython.cfunc
    def reserve(self, size: Int) -> None:
        self.array = np.empty(size, np.int64)
        self.ends = flat(self.array, np.int64)
        self.scores = empty(size, np.int32)
        self.describer.outlines = empty(size, np.uint32)

    @cython.cfunc
    def fit_memory(self) -> None:
        if len(self.ends) != max(self.spans.count, KEPT_EDGES):
            self.reserve(max(self.spans.count, KEPT_EDGES))

    @cython.cfunc
    def find(self, line_break: U32) -> None:
        """Fills `ends`. A single line break counts as a gap of the kind `line_break`."""
        self.fit_memory()
        if self.spans.text.length < WORTH_A_THREAD:
            self.decide(line_break)
        else:
            with cython.nogil:
                self.decide(line_break)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def decide(self, line_break: U32) -> cython.void:
        self.describer.start(line_break)
        # `ends` first lists the open edges, then keeps those that are chosen.
        opened: Int = 0
        token: Int
        for token in range(self.spans.count - 1):
            self.scores[token] = -CERTAIN
            self.ends[opened] = token
            opened += (self.describer.gap(token) >= LINE_BREAK) | (
                self.closed[self.context(token)] == 0
            )
        if self.spans.count:
            self.ends[opened] = self.spans.count - 1
            opened += 1
        number: Int
        for number in range(opened):
            self.scores[self.ends[number]] = self.score(self.ends[number])
        self.count = 0
        for number in range(opened):
            token = self.ends[number]
            if self.scores[token] > UNSURE and (self.scores[token] > SURE or self.is_peak(token)):
                self.add_end(mended_end(self.describer, token) if self.is_everyday else token)
            elif self.is_everyday and is_plain_end(self.describer, token):
                self.add_end(token)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def add_end(self, last_token: Int) -> cython.void:
        if last_token >= (self.ends[self.count - 1] if self.count else 0):
            self.ends[self.count] = last_token + 1
            self.count += 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_peak(self, token: Int) -> Bool:
        other: Int
        for other in range(max(token - 2, 0), min(token + 3, self.spans.count)):
            # The start of the text is like a blank line.
            if self.scores[other] > self.scores[token] or token < 2:
                return False
        return True

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def score(self, token: Int) -> Int:
        if self.describer.gap(token) == BLANK_LINE:
            return CERTAIN
        self.describer.glance(token)
        score: Int = self.cascade.quick.score(self.describer.atoms, 0)
        if not self.cascade.is_sure(score):
            self.describer.describe(token)
            score = self.cascade.full.score(self.describer.atoms, 0)
        return min(score, CERTAIN - 1)

    def contexts(self) -> Any:
        """For training, the context of the edge after each token but the last."""
        self.fit_memory()
        self.describer.start(LINE_BREAK)
        token: Int
        for token in range(self.spans.count - 1):
            self.ends[token] = self.context(token)
        return self.array[: max(self.spans.count - 1, 0)].copy()

    def features(self, tokens: Any, line_break: U32 = 2) -> Any:
        """The slots of the edges after these tokens."""
        self.fit_memory()
        self.describer.start(line_break)
        wanted: I64s = flat(np.arange(self.spans.count - 1)[tokens], np.int64)
        result = np.empty((len(wanted), self.cascade.count), np.int32)
        slots: I32s = flat(result, np.int32)
        example: Int
        for example in range(len(wanted)):
            self.describer.glance(wanted[example])
            self.describer.describe(wanted[example])
            self.cascade.write_slots(self.describer.atoms, 0, slots, example)
        return result

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def context(self, token: Int) -> Int:
        setting: Int = self.describer.gap(token) != 0
        setting += 2 * ((token > 0) & (self.describer.tail(max(token - 1, 0)) > DIGIT))
        return (setting * 64 + self.describer.tail(token)) * 64 + self.describer.head(token + 1)
