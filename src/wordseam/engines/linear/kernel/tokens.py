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
    from wordseam.engines.linear.kernel.gaps import GAP_ATOMS, GapDescriber
    from wordseam.engines.linear.kernel.gate import (
        CUT,
        JOIN,
        MIXED,
        UNSPACED,
        Gate,
        class_key,
        context_of,
        spelling_key,
    )
    from wordseam.engines.linear.kernel.matches import LONGEST_STRETCH
    from wordseam.engines.linear.kernel.scorer import Scorer
    from wordseam.kernel.buffers import flat, zeros
    from wordseam.kernel.characters import ADDRESS_SIGN, BLANK
    from wordseam.kernel.hashing import Table
    from wordseam.kernel.strings import Slicer
    from wordseam.kernel.text import Text
    from wordseam.kernel.types import U32, Bool, I32s, I64s, Int, U8s, U32s

# Below this many characters, dropping the GIL costs more than another thread could gain.
WORTH_A_THREAD = cython.declare(cython.const[Int], 1024)


@cython.final
@cython.cclass
class TokenScanner:
    """Holds the working memory for one text at a time, so each thread needs its own."""

    cells: Cells
    addresses: Addresses
    gate: Gate
    describer: GapDescriber
    mixed: Scorer
    unspaced: Scorer
    spaced: Scorer
    slicer: Slicer
    shortlist: I32s
    shortlisted: Int
    edges: I64s
    edge_count: Int
    token_start: Int
    first: Int
    limit: Int
    searched: Int

    def __init__(self, gate: Gate, seen: Table, listed: Table, scorers: list[Scorer]) -> None:
        self.cells = Cells()
        self.addresses = Addresses(self.cells, gate.opened)
        self.gate = gate
        self.describer = GapDescriber(self.cells, gate, seen, listed)
        self.mixed, self.unspaced, self.spaced = scorers
        self.slicer = Slicer()
        self.shortlist = zeros(WINDOW + 16, np.int32)
        self.edges = zeros(2 * WINDOW + 32, np.int64)

    def tokens(self, text: str) -> list[str]:
        result: list[str] = []
        text_view: Text = self.cells.text
        slicer: Slicer = self.slicer
        at: Int
        self.start(text)
        while self.scan():
            for at in range(0, self.edge_count, 2):
                result.append(slicer.cut(text_view, self.edges[at], self.edges[at + 1]))
        return result

    def spans(self, text: str) -> Any:
        pieces = []
        self.start(text)
        while self.scan():
            piece = np.empty((self.edge_count // 2, 2), np.int64)
            target: I64s = flat(piece, np.int64)
            target[:] = self.edges[: self.edge_count]
            pieces.append(piece)
        return pieces[0] if len(pieces) == 1 else np.concatenate(pieces)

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

    def atoms(self, text: str, offsets: Any, decisions: Any) -> Any:
        """For training, the atoms of these gaps from `survey`, given how each is decided."""
        wanted: I64s = flat(offsets, np.int64)
        cuts: U8s = flat(np.reshape(decisions, len(wanted)), np.uint8)
        width: Int = len(GAP_ATOMS)
        result = np.zeros((len(wanted), width), np.uint32)
        rows: U32s = flat(result, np.uint32)
        row: Int = 0
        at: Int
        self.start(text)
        while not self.cells.finished:
            self.advance()
            for at in range(self.first, self.limit):
                if row < len(wanted) and wanted[row] == self.cells.offsets[at]:
                    self.describer.describe(at, self.gate.verdict(self.cells, at))
                    rows[row * width : (row + 1) * width] = self.describer.atoms
                    self.describer.remember(cuts[row])
                    row += 1
        return result

    @cython.cfunc
    def start(self, text: str) -> None:
        self.cells.start(text)
        self.limit = self.searched = PADDING
        self.addresses.floor = self.describer.stretch_end = self.describer.previous = 0
        self.token_start = -1

    @cython.cfunc
    def scan(self) -> Bool:
        """Puts the next window's tokens in `edges`, or says that the text is over."""
        if self.cells.finished:
            self.cells.text.point_at("")
            return False
        if self.cells.text.length < WORTH_A_THREAD:
            self.decide_window()
        else:
            with cython.nogil:
                self.decide_window()
        return True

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
        self.describer.slide(dropped)
        self.cells.fill()
        ready: Int = self.cells.count - (3 if self.cells.finished else LONGEST_ADDRESS + BEHIND)
        self.shortlisted = self.gate.shortlist(self.cells, self.first, ready, self.shortlist)
        number: Int
        at: Int
        for number in range(self.shortlisted):
            at = self.shortlist[number]
            if (
                self.cells.traits[at] & ADDRESS_SIGN
                and not self.cells.traits[at + 1] & BLANK
                and at >= self.searched - dropped
            ):
                self.addresses.mark(at)
        self.searched = ready
        self.limit = ready if self.cells.finished else ready - BEHIND - LONGEST_STRETCH

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def decide_window(self) -> cython.void:
        self.advance()
        count: Int = 0
        start: Int = self.token_start if self.token_start >= 0 else self.cells.offsets[PADDING]
        number: Int
        at: Int
        verdict: U32
        for number in range(self.shortlisted):
            at = self.shortlist[number]
            if at >= self.limit:
                break
            verdict = self.gate.verdict(self.cells, at)
            if verdict == CUT or (verdict != JOIN and self.is_cut(at, verdict)):
                self.edges[count] = start
                self.edges[count + 1] = self.cells.offsets[at]
                count += 2
                at += self.cells.traits[at] & BLANK != 0
                start = self.cells.offsets[at + 2 * (self.cells.traits[at] & BLANK != 0)]
        self.token_start = start
        self.edge_count = count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_cut(self, at: Int, verdict: U32) -> Bool:
        self.describer.describe(at, verdict)
        score: Int
        if verdict == MIXED:
            score = self.mixed.score(self.describer.atoms)
        elif verdict == UNSPACED:
            score = self.unspaced.score(self.describer.atoms)
        else:
            score = self.spaced.score(self.describer.atoms)
        self.describer.remember(score > 0)
        return score > 0
