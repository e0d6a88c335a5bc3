"""The atoms that describe a gap between two cells."""

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.addresses import ADDRESS_SHIFT
    from wordseam.engines.linear.kernel.cells import Cells
    from wordseam.engines.linear.kernel.gate import JOIN, MIXED, UNSPACED, Gate
    from wordseam.engines.linear.kernel.lexicon import LONGEST_WORD
    from wordseam.engines.linear.kernel.matches import (
        LONGEST_STRETCH,
        MATCH_ATOMS,
        MATCH_WIDTH,
        Matcher,
    )
    from wordseam.kernel.buffers import zeros
    from wordseam.kernel.characters import BLANK, CLASS, PAD, SCRIPT, STYLE, VOWEL, script_of
    from wordseam.kernel.hashing import LOW_32, Table, mix
    from wordseam.kernel.types import U32, Bool, Int, U32s

# A unit is a run of letters, a run of digits, or one other cell; a chunk reaches to whitespace.
# A shape is a sequence of classes without repeats. `text2` and `shape2` cover two units.
SIDE_ATOMS = (
    *("text1", "text2", "text3", "shape1", "shape2", "shape3"),
    *("chunk", "chunk_shape", "size", "vowel", "unit2", "unit3"),
)
GAP_ATOMS = (
    *(f"char{at:+}" for at in (-3, -2, -1, 1, 2, 3)),
    *(f"class{at:+}" for at in (-3, -2, -1, 1, 2, 3)),
    *("bias", "styles", "scripts", "address", "cut1", "cut2", "since_cut", "repeats"),
    *(f"{lexicon}.{name}" for lexicon in ("seen", "listed") for name in MATCH_ATOMS),
    *(f"{side}.{name}" for side in ("left", "right") for name in SIDE_ATOMS),
)
# Where each group of those starts. Within a group, atoms are written in the order above.
MATCHES_AT = cython.declare(cython.const[Int], 20)
SIDES_AT = cython.declare(cython.const[Int], 56)
SIDE_WIDTH = cython.declare(cython.const[Int], 12)
SIDE_REACH = cython.declare(cython.const[Int], 32)


@cython.final
@cython.cclass
class GapDescriber:
    """Gaps must be described in order.

    A *stretch* is a run of gaps for the unspaced or the spaced scorer, cut off after 256 cells. Its
    gaps share one lexicon search and see the decisions before them; both end with the stretch.
    """

    cells: Cells
    gate: Gate
    seen: Matcher
    listed: Matcher
    has_list: Bool
    atoms: U32s
    stretch_end: Int
    previous: Int
    history: U32
    """A 1, then a bit for each of the stretch's last decisions."""
    since_cut: U32

    def __init__(self, cells: Cells, gate: Gate, seen: Table, listed: Table) -> None:
        self.cells = cells
        self.gate = gate
        self.seen = Matcher(seen, cells, gate)
        self.listed = Matcher(listed, cells, gate)
        self.has_list = listed.mask != 0
        self.atoms = zeros(len(GAP_ATOMS), np.uint32)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def slide(self, dropped: Int) -> cython.void:
        self.stretch_end -= dropped
        self.previous -= dropped
        self.seen.first -= dropped
        self.listed.first -= dropped

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def remember(self, is_cut: Bool) -> cython.void:
        self.history = (self.history if self.history < 4 else 2 | self.history & 1) * 2 + is_cut
        self.since_cut = 1 if is_cut else min(self.since_cut + 1, 6)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def search(self, left: Int, right: Int, verdict: U32) -> cython.void:
        """Looks up the words of the stretch that starts at this gap, or of a lone gap's chunk."""
        first: Int = left - 1
        last: Int = right
        while first > left - LONGEST_WORD and not self.cells.traits[first - 1] & BLANK:
            if not self.gate.is_closed(self.cells.traits[first - 1], self.cells.traits[first]) and (
                verdict != MIXED
                or (first < left - 3 and self.gate.opened[script_of(self.cells.traits[first])])
            ):
                break
            first -= 1
        if verdict != MIXED:
            last += 1
            while last < left + LONGEST_STRETCH and (
                self.cells.traits[last - 1] & BLANK
                or self.gate.verdict(self.cells, last) in (verdict, JOIN)
            ):
                last += 1
            self.stretch_end = last - 1
        if verdict != MIXED or left != self.previous + 1:
            self.history = self.since_cut = 1
        self.seen.search(first, left, last)
        if self.has_list:
            self.listed.search(first, left, last)
        if verdict != MIXED:
            self.seen.trace_path()
            if self.has_list:
                self.listed.trace_path()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def describe(self, left: Int, verdict: U32) -> cython.void:
        """Fills `atoms` for the gap after cell `left - 1`; a space there is the gap itself."""
        right: Int = left + (self.cells.traits[left] & BLANK != 0)
        step: Int
        for step in range(3):
            self.atoms[2 - step] = self.cells.symbols[left - 1 - step]
            self.atoms[3 + step] = self.cells.symbols[right + step]
            self.atoms[8 - step] = 1 + (self.cells.traits[left - 1 - step] & CLASS)
            self.atoms[9 + step] = 1 + (self.cells.traits[right + step] & CLASS)
        before: U32 = self.cells.traits[left - 1]
        after: U32 = self.cells.traits[right]
        self.atoms[12] = 1
        self.atoms[13] = (before & STYLE) << 2 | after & STYLE
        self.atoms[14] = 1 + (script_of(before) << 8 | script_of(after))
        self.atoms[15] = after >> ADDRESS_SHIFT if left == right else 0
        if left > self.stretch_end:
            self.search(left, right, verdict)
        self.previous = left
        self.atoms[16] = self.history if self.history < 2 else 2 | self.history & 1
        self.atoms[17] = self.history
        self.atoms[18] = self.since_cut
        self.atoms[19] = (
            (self.atoms[2] == self.atoms[3])
            + 2 * (self.atoms[1] == self.atoms[3])
            + 4 * (self.atoms[2] == self.atoms[4])
        )
        self.seen.describe(left, right, self.atoms, MATCHES_AT)
        if self.has_list:
            self.listed.describe(left, right, self.atoms, MATCHES_AT + MATCH_WIDTH)
        if verdict != UNSPACED:
            self.describe_side(left - 1, -1, SIDES_AT)
            self.describe_side(right, 1, SIDES_AT + SIDE_WIDTH)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def describe_side(self, origin: Int, step: Int, first: Int) -> cython.void:
        text: U32 = 1
        unit: U32 = 1
        shape: U32 = 1
        last_class: U32 = PAD
        vowel: U32 = 0
        units: Int = 0
        size: Int = 0
        in_chunk: Bool = True
        at: Int = origin
        traits: U32
        is_end: Bool
        while units < 3 or in_chunk:
            traits = self.cells.traits[at]
            is_end = traits & CLASS == PAD or size == SIDE_REACH
            if in_chunk and (traits & BLANK or is_end):
                in_chunk = False
                self.atoms[first + 6] = text
                self.atoms[first + 7] = shape
            if not is_end:
                unit = (unit * 0x01000193 + self.cells.symbols[at]) & LOW_32
                vowel |= traits & VOWEL
                if traits & CLASS != last_class:
                    last_class = traits & CLASS
                    shape = (shape * 67 + last_class) & LOW_32
                at += step
                size += 1
                if size < SIDE_REACH and self.gate.is_closed(traits, self.cells.traits[at]):
                    continue
                if traits & SCRIPT:  # An unspaced script has no chunks to speak of.
                    size = (
                        SIDE_REACH if units >= 2 and self.gate.opened[script_of(traits)] else size
                    )
            text = mix(text, unit)
            if units < 3:
                self.atoms[first + units] = text
                self.atoms[first + 3 + units] = shape
                if units == 0:
                    self.atoms[first + 8] = min(size, 7)
                    self.atoms[first + 9] = 1 + (vowel != 0)
                else:
                    self.atoms[first + 9 + units] = unit
            unit = 1
            last_class = PAD
            units += 1
