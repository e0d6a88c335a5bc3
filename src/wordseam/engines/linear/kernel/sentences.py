"""The sentence stage: scores the token edges that its gate leaves open."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.edges import (
        BLANK_LINE,
        EDGE_ATOMS,
        LINE_BREAK,
        EdgeDescriber,
    )
    from wordseam.engines.linear.kernel.scorer import Scorer
    from wordseam.kernel.buffers import flat, zeros
    from wordseam.kernel.characters import DIGIT
    from wordseam.kernel.hashing import Table
    from wordseam.kernel.text import checked_edges
    from wordseam.kernel.types import Bool, I32s, I64s, Int, U8s, U32s

# An edge's context: the classes on its two sides, whether whitespace parts them, and whether a
# mark comes before the token on the left.
EDGE_CONTEXTS = 4 * 64 * 64
CERTAIN = cython.declare(cython.const[Int], 1 << 14)
# Between these scores an edge ends a sentence only if no edge within two tokens scores higher.
SURE = cython.declare(cython.const[Int], 51)
UNSURE = cython.declare(cython.const[Int], -26)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_peak(scores: I32s, token: Int) -> Bool:
    other: Int
    for other in range(max(token - 2, 0), min(token + 3, scores.shape[0])):
        # The start of the text is like a blank line.
        if scores[other] > scores[token] or token < 2:
            return False
    return True


@cython.final
@cython.cclass
class SentenceScanner:
    """Holds the working memory for one text at a time, so each thread needs its own."""

    describer: EdgeDescriber
    closed: U8s
    scorer: Scorer

    def __init__(self, closed: Any, records: Table, scorer: Scorer) -> None:
        self.describer = EdgeDescriber(records)
        self.closed = flat(np.reshape(closed, EDGE_CONTEXTS), np.uint8)
        self.scorer = scorer

    def ends(self, text: str, spans: Any, gaps: Any) -> Any:
        """The index of the token after each sentence."""
        self.start(text, spans, gaps)
        count: Int = self.describer.count
        scores: I32s = zeros(count, np.int32)
        result = np.empty(count, np.int64)
        ends: I64s = flat(result, np.int64)
        found: Int = 0
        token: Int
        with cython.nogil:
            for token in range(count):
                scores[token] = self.score(token)
            for token in range(count):
                if scores[token] > SURE or (scores[token] > UNSURE and is_peak(scores, token)):
                    ends[found] = token + 1
                    found += 1
        self.describer.text.point_at("")
        return result[:found].copy()

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def score(self, token: Int) -> Int:
        if self.describer.gap(token) == BLANK_LINE:
            return CERTAIN
        if self.describer.gap(token) != LINE_BREAK and self.closed[self.context(token)]:
            return -CERTAIN
        self.describer.describe(token)
        return min(self.scorer.score(self.describer.atoms), CERTAIN - 1)

    def contexts(self, text: str, spans: Any, gaps: Any) -> Any:
        """For training, the context of the edge after each token but the last."""
        self.start(text, spans, gaps)
        token: Int
        return np.array([self.context(token) for token in range(self.describer.count - 1)], int)

    def atoms(self, text: str, spans: Any, gaps: Any, tokens: Any) -> Any:
        """For training, the atoms of the edges after these tokens."""
        self.start(text, spans, gaps)
        wanted: I64s = flat(np.arange(self.describer.count - 1)[tokens], np.int64)
        width: Int = len(EDGE_ATOMS)
        result = np.zeros((len(wanted), width), np.uint32)
        rows: U32s = flat(result, np.uint32)
        row: Int
        for row in range(len(wanted)):
            self.describer.describe(wanted[row])
            rows[row * width : (row + 1) * width] = self.describer.atoms
        return result

    @cython.cfunc
    def start(self, text: str, spans: Any, gaps: Any) -> None:
        self.describer.text.point_at(text)
        self.describer.edges = checked_edges(text, spans)
        self.describer.count = len(self.describer.edges) // 2
        self.describer.outlines = zeros(self.describer.count, np.uint32)
        self.describer.profiles.start(self.describer.edges)
        self.describer.outline(flat(np.reshape(gaps, self.describer.count), np.uint8))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def context(self, token: Int) -> Int:
        setting: Int = self.describer.gap(token) != 0
        if token > 0 and self.describer.tail(token - 1) > DIGIT:
            setting += 2
        return (setting * 64 + self.describer.tail(token)) * 64 + self.describer.head(token + 1)
