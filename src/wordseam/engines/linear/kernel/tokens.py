"""The token stage: walks a text's gaps, through the gate and then a scorer."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.addresses import (
        ADDRESS_SHIFT,
        LONGEST_ADDRESS,
        Addresses,
    )
    from wordseam.engines.linear.kernel.cells import BEHIND, PADDING, WINDOW, Cells
    from wordseam.engines.linear.kernel.gaps import GapDescriber
    from wordseam.engines.linear.kernel.gate import (
        CUT,
        MIXED,
        UNSPACED,
        Gate,
        class_key,
        context_of,
        spelling_key,
    )
    from wordseam.engines.linear.kernel.matches import LONGEST_STRETCH
    from wordseam.engines.linear.kernel.runs import RunScorer
    from wordseam.engines.linear.kernel.scorer import Cascade
    from wordseam.kernel.buffers import flat, zeros
    from wordseam.kernel.characters import ADDRESS_SIGN, BLANK
    from wordseam.kernel.hashing import Table
    from wordseam.kernel.spans import Spans
    from wordseam.kernel.types import U32, Bool, I32s, I64s, Int, U8s, U16s

# The most tokens that one window gives.
WINDOW_TOKENS = cython.declare(Int, WINDOW + 16)


@cython.final
@cython.cclass
class TokenScanner:
    """Holds the working memory for one text at a time, so each thread needs its own."""

    cells: Cells
    addresses: Addresses
    gate: Gate
    describer: GapDescriber
    runs: RunScorer
    mixed: Cascade
    spaced: Cascade
    places: U16s
    shortlist: I32s
    shortlisted: Int
    token_start: Int
    first: Int
    limit: Int
    searched: Int

    def __init__(self, gate: Gate, words: Table, has_list: bool, cascades: list[Cascade]) -> None:
        self.cells = Cells(gate.alphabet)
        self.addresses = Addresses(self.cells)
        self.gate = gate
        self.mixed, unspaced, self.spaced = cascades
        self.describer = GapDescriber(self.cells, gate, words, 1 + has_list)
        self.runs = RunScorer(self.cells, words, 1 + has_list, unspaced)
        self.places = zeros(WINDOW_TOKENS, np.uint16)
        self.shortlist = zeros(WINDOW_TOKENS, np.int32)

    def survey(self, text: str) -> Any:
        """For training, a row for each gap: offset, context, two keys, address mark, verdict."""
        result = np.empty((len(text), 6), np.int64)
        rows: I64s = flat(result, np.int64)
        row: Int = 0
        at: Int
        right: Int
        self.start(text)
        while not self.cells.finished:
            self.advance()
            for at in range(self.first, self.limit):
                right = at + (self.cells.traits[at] & BLANK != 0)
                if (self.cells.traits[at - 1] | self.cells.traits[right]) & BLANK:
                    continue
                rows[row] = self.cells.offsets[at]
                rows[row + 1] = context_of(self.cells, at)
                rows[row + 2] = spelling_key(self.cells, at, right)
                rows[row + 3] = class_key(self.cells, at)
                rows[row + 4] = self.cells.traits[at] >> ADDRESS_SHIFT if at == right else 0
                rows[row + 5] = self.gate.verdict(self.cells, at)
                row += 6
        return result[: row // 6]

    def features(self, text: str, offsets: Any, decisions: Any, verdict: U32) -> Any:
        """The slots of those gaps from `survey` that have this verdict.

        `offsets` are all the gaps that are scored, and `decisions` say how each is decided.
        """
        scored: I64s = flat(offsets, np.int64)
        cuts: U8s = flat(np.reshape(decisions, len(scored)), np.uint8)
        cascade: Cascade = self.mixed if verdict == MIXED else self.spaced
        cascade = self.runs.cascade if verdict == UNSPACED else cascade
        result = np.empty((len(scored), cascade.count), np.int32)
        slots: I32s = flat(result, np.int32)
        number: Int = 0
        examples: Int = 0
        found: U32
        row: Int
        at: Int
        self.start(text)
        while not self.cells.finished:
            self.advance()
            for at in range(self.first, self.limit):
                if number == len(scored) or scored[number] != self.cells.offsets[at]:
                    continue
                found = self.gate.verdict(self.cells, at)
                if found == verdict == UNSPACED:
                    row = self.runs.reach(at)
                    self.runs.describe(row)
                    cascade.write_slots(self.runs.matcher.atoms, row, slots, examples)
                    self.runs.remember(cuts[number])
                elif found > CUT and UNSPACED not in (found, verdict):
                    self.describer.glance(at)
                    if found == verdict:
                        self.describer.describe(at)
                        cascade.write_slots(self.describer.atoms, 0, slots, examples)
                    self.describer.remember(cuts[number])
                examples += found == verdict
                number += 1
        return result[:examples]

    @cython.cfunc
    def start(self, text: str) -> None:
        self.cells.start(text)
        self.limit = self.searched = PADDING
        self.addresses.floor = self.describer.previous = self.runs.previous = 0
        self.describer.stretch.limit = self.runs.matcher.limit = 0
        self.shortlisted = 0
        self.token_start = -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def advance(self) -> cython.void:
        """Slides on, until the gaps from `first` to `limit` have all their context in view."""
        dropped: Int = max(self.limit - BEHIND, 0)
        if dropped:
            self.cells.drop(dropped)
        self.first = self.limit - dropped
        self.addresses.floor = max(self.addresses.floor - dropped, 0)
        self.describer.previous -= dropped
        self.describer.stretch.slide(dropped)
        self.runs.previous -= dropped
        self.runs.matcher.slide(dropped)
        self.cells.fill()
        ready: Int = self.cells.count - (3 if self.cells.finished else LONGEST_ADDRESS + BEHIND)
        kept: Int = 0
        while kept < self.shortlisted and (
            self.shortlist[self.shortlisted - 1 - kept] >= self.limit
        ):
            kept += 1
        number: Int
        at: Int
        for number in range(kept):
            self.shortlist[number] = self.shortlist[self.shortlisted - kept + number] - dropped
        self.shortlisted = self.gate.shortlist(
            self.cells, self.searched - dropped, ready, self.places, self.shortlist, kept
        )
        for number in range(kept, self.shortlisted):
            at = self.shortlist[number]
            if self.cells.traits[at] & ADDRESS_SIGN and not self.cells.traits[at + 1] & BLANK:
                self.addresses.mark(at)
        self.searched = ready
        self.limit = ready if self.cells.finished else ready - BEHIND - LONGEST_STRETCH

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def scan(self, spans: Spans) -> cython.void:
        """Adds tokens until the text ends or another window's might not fit."""
        while not self.cells.finished and spans.count + WINDOW_TOKENS <= spans.edges.shape[0] // 2:
            self.advance()
            self.decide_window(spans)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def decide_window(self, spans: Spans) -> cython.void:
        count: Int = spans.count
        start: Int = self.token_start if self.token_start >= 0 else self.cells.offsets[PADDING]
        number: Int
        at: Int
        verdict: U32
        is_cut: Int
        for number in range(self.shortlisted):
            at = self.shortlist[number]
            if at >= self.limit:
                break
            verdict = self.gate.verdict(self.cells, at)
            is_cut = verdict == CUT
            if verdict > CUT:
                is_cut = self.runs.is_cut(at) if verdict == UNSPACED else self.is_cut(at, verdict)
            spans.edges[2 * count] = start
            spans.edges[2 * count + 1] = self.cells.offsets[at]
            count += is_cut
            at += self.cells.traits[at] & BLANK != 0
            at += 2 * (self.cells.traits[at] & BLANK != 0)
            start += (self.cells.offsets[at] - start) * is_cut
        self.token_start = start
        spans.count = count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_cut(self, at: Int, verdict: U32) -> Bool:
        self.describer.glance(at)
        score: Int = self.score(self.mixed, at) if verdict == MIXED else self.score(self.spaced, at)
        self.describer.remember(score > 0)
        return score > 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def score(self, cascade: Cascade, at: Int) -> Int:
        score: Int = cascade.quick.score(self.describer.atoms, 0)
        if cascade.is_sure(score):
            return score
        self.describer.describe(at)
        return cascade.full.score(self.describer.atoms, 0)
