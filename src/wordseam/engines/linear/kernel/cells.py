"""A sliding window of *cells* over a text: one for each grapheme cluster or run of whitespace.

A line break becomes space, PAD, space. No feature looks past a PAD, so lines are independent.
"""

import cython
import numpy as np

if not cython.compiled:
    from wordseam.kernel.buffers import zeros
    from wordseam.kernel.characters import (
        ACCEPTS_SHIFT,
        ANY_BOND,
        BARRIER,
        BLANK,
        COMBINING,
        CONJUNCT_BOND,
        FLAG_BOND,
        OFFERS_SHIFT,
        PAD,
        SPACE,
        symbol_of,
        traits_of,
    )
    from wordseam.kernel.hashing import LOW_32, mix
    from wordseam.kernel.text import Text
    from wordseam.kernel.types import U32, Bool, I64s, Int, U32s

WINDOW = cython.declare(cython.const[Int], 16384)
# Cells kept before the first gap to decide; more than any feature looks back.
BEHIND = cython.declare(cython.const[Int], 128)
PADDING = cython.declare(cython.const[Int], 5)
IRREGULAR = cython.declare(cython.const[U32], (31 << 16) | (1 << 25) | (1 << 27))


@cython.final
@cython.cclass
class Cells:
    symbols: U32s
    traits: U32s
    offsets: I64s
    count: Int
    text: Text
    position: Int
    bonds: U32
    finished: Bool

    def __init__(self) -> None:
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
        self.append(32, SPACE | BLANK, 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def fill(self) -> cython.void:
        """Reads on until the window is full or the text ends."""
        at: Int = self.position
        count: Int = self.count
        length: Int = self.text.length
        code: U32
        traits: U32
        # The traits that send the next character down the slow path.
        wary: U32 = LOW_32
        while at < length and count < WINDOW:
            code = self.text.code(at)
            traits = traits_of(code)
            if traits & wary:
                self.count = count
                self.add_irregular(symbol_of(code), traits, at)
                count = self.count
                wary = LOW_32 if self.bonds else IRREGULAR | (traits & BLANK)
            else:
                self.symbols[count] = symbol_of(code)
                self.traits[count] = traits
                self.offsets[count] = at
                count += 1
                wary = IRREGULAR | (traits & BLANK)
            at += 1
        self.count = count
        self.position = at
        if at == length:
            self.add_irregular(32, BLANK | BARRIER, at)
            self.append(1, PAD | BLANK, at)
            self.finished = True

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
                self.append(32, SPACE | BLANK, at)
            if traits & BARRIER and self.traits[self.count - 2] != PAD | BLANK:
                self.append(1, PAD | BLANK, at)
                self.append(32, SPACE | BLANK, at)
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
                self.traits[last] = traits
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
        self.traits[self.count] = traits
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
