"""A sliding window of *cells* over a text: one for each grapheme cluster or run of whitespace.

A line break becomes space, PAD, space. No feature looks past a PAD, so lines are independent.
"""

from functools import lru_cache

import cython
import numpy as np

if not cython.compiled:
    from wordseam.kernel.buffers import flat, zeros
    from wordseam.kernel.characters import (
        ACCEPTS_SHIFT,
        ANY_BOND,
        BARRIER,
        BLANK,
        CLASS,
        COMBINING,
        CONJUNCT_BOND,
        FLAG_BOND,
        OFFERS_SHIFT,
        PAD,
        PLANE,
        SPACE,
        script_of,
        symbol_of,
        traits_of,
    )
    from wordseam.kernel.hashing import LOW_32, mix
    from wordseam.kernel.text import Text
    from wordseam.kernel.types import U32, Bool, I64s, Int, U8s, U32s

WINDOW = cython.declare(cython.const[Int], 16384)
# Cells kept before the first gap to decide; more than any feature looks back.
BEHIND = cython.declare(cython.const[Int], 128)
PADDING = cython.declare(cython.const[Int], 5)
# The traits of a character that may not be a cell by itself.
IRREGULAR = cython.declare(U32, 31 << OFFERS_SHIFT | COMBINING | BARRIER)
# A cell has no use for the bonds that it accepts, so two of their bits say other things:
# that it is a letter of a script in which every gap is scored,
OPENED = cython.declare(cython.const[U32], 1 << 21)
# and that it is such a letter, or none at all.
UNRULED = cython.declare(cython.const[U32], 1 << 22)


@cython.final
@cython.cclass
class Alphabet:
    """Gives characters their traits as cells, by table in the Basic Multilingual Plane."""

    opened: U8s
    table: U32s
    """For each code point, its symbol and its traits."""

    def __init__(self, opened_scripts: bytes) -> None:
        self.opened = flat(np.frombuffer(opened_scripts, np.uint8).reshape(256), np.uint8)
        self.table = zeros(2 * PLANE, np.uint32)
        code: U32
        for code in range(PLANE):
            self.table[2 * code] = symbol_of(code)
            self.table[2 * code + 1] = self.cell_traits(traits_of(code))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def cell_traits(self, traits: U32) -> U32:
        script: U32 = script_of(traits)
        own: U32 = (OPENED | UNRULED) * (self.opened[script] != 0) if script else UNRULED
        return traits & ~(OPENED | UNRULED) | own


alphabet_for = lru_cache(maxsize=8)(Alphabet)


@cython.final
@cython.cclass
class Cells:
    alphabet: Alphabet
    symbols: U32s
    traits: U32s
    offsets: I64s
    count: Int
    text: Text
    position: Int
    bonds: U32
    finished: Bool

    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.symbols = zeros(WINDOW + 16, np.uint32)
        self.traits = zeros(WINDOW + 16, np.uint32)
        self.offsets = zeros(WINDOW + 16, np.int64)
        self.text = Text()

    @cython.cfunc
    def start(self, string: str) -> None:
        self.text.point_at(string)
        self.count = self.position = self.bonds = self.finished = 0
        while self.count < PADDING - 1:
            self.append(1, PAD | BLANK, 0)
        self.append(ord(" "), SPACE | BLANK, 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def fill(self) -> cython.void:
        """Reads on until the window is full or the text ends."""
        code: U32
        while self.position < self.text.length and self.count < WINDOW:
            code = self.text.code(self.position)
            self.add_irregular(symbol_of(code), traits_of(code), self.position)
            self.position += 1
            # With the width a constant, the C compiler makes a tight loop for each.
            if not self.bonds and self.text.width == 1:
                self.add_regular(1)
            elif not self.bonds and self.text.width == 2:
                self.add_regular(2)
            elif not self.bonds:
                self.add_regular(4)
        if self.position == self.text.length:
            self.add_irregular(ord(" "), BLANK | BARRIER, self.position)
            self.append(1, PAD | BLANK, self.position)
            self.finished = True

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def add_regular(self, width: Int) -> cython.void:
        """Reads on for as long as each character is a cell."""
        at: Int = self.position
        shift: Int = self.count - at
        end: Int = min(self.text.length, WINDOW - shift)
        traits: U32 = self.traits[self.count - 1]
        unwelcome: U32
        code: U32
        while at < end:
            unwelcome = IRREGULAR | traits & BLANK
            code = self.text.code_of_width(at, width)
            if code >= PLANE:
                break
            traits = self.alphabet.table[2 * cython.cast(Int, code) + 1]
            if traits & unwelcome:
                break
            self.symbols[at + shift] = self.alphabet.table[2 * cython.cast(Int, code)]
            self.traits[at + shift] = traits
            self.offsets[at + shift] = at
            at += 1
        self.position = at
        self.count = at + shift

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_irregular(self, symbol: U32, traits: U32, at: Int) -> cython.void:
        last: Int = self.count - 1
        bonds: U32 = self.bonds
        bond: U32 = bonds & (traits >> ACCEPTS_SHIFT) & 15
        self.bonds = (traits >> OFFERS_SHIFT) & 31
        if traits & BLANK:
            if not self.traits[last] & BLANK:
                self.append(ord(" "), SPACE | BLANK, at)
            if traits & BARRIER and self.traits[self.count - 2] & CLASS != PAD:
                self.append(1, PAD | BLANK, at)
                self.append(ord(" "), SPACE | BLANK, at)
        elif self.traits[last] & BLANK:
            self.append(symbol, traits, at)
            if traits & COMBINING:  # With nothing to sit on, it leans on what follows.
                self.bonds |= ANY_BOND
        elif traits & COMBINING:
            self.symbols[last] = (self.symbols[last] + symbol) & LOW_32
            self.bonds |= bonds & (CONJUNCT_BOND | ANY_BOND)
        elif bond or bonds & ANY_BOND:
            previous: U32 = self.symbols[last]
            self.symbols[last] = ((mix(previous, 0) if previous else 0) + symbol) & LOW_32
            if bonds & ANY_BOND:
                self.traits[last] = self.alphabet.cell_traits(traits)
            if bond == FLAG_BOND:
                self.bonds = 0
        else:
            self.append(symbol, traits, at)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def append(self, symbol: U32, traits: U32, at: Int) -> cython.void:
        self.symbols[self.count] = symbol
        self.traits[self.count] = self.alphabet.cell_traits(traits)
        self.offsets[self.count] = at
        self.count += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def drop(self, dropped: Int) -> cython.void:
        """Forgets the first cells, to make room."""
        at: Int
        self.count -= dropped
        for at in range(self.count):
            self.symbols[at] = self.symbols[at + dropped]
            self.traits[at] = self.traits[at + dropped]
            self.offsets[at] = self.offsets[at + dropped]
