"""What the kernels know of a code point: a folded symbol and a word of traits.

`scripts/generate_characters.py` writes the table from these constants.
"""

from pathlib import Path

import cython
import numpy as np

import wordseam

if not cython.compiled:
    from wordseam.kernel.buffers import empty, flat
    from wordseam.kernel.hashing import LOW_32
    from wordseam.kernel.types import U32, Bool, Int, U16s, U32s

# Bits 0 to 5: the class. Each ASCII punctuation mark has its own, from FIRST_MARK up.
CLASS = cython.declare(cython.const[U32], 63)
PAD = cython.declare(cython.const[U32], 0)
SPACE = cython.declare(cython.const[U32], 1)
LOWER = cython.declare(cython.const[U32], 2)
UPPER = cython.declare(cython.const[U32], 3)
CASELESS = cython.declare(cython.const[U32], 4)
HAN = cython.declare(cython.const[U32], 5)
HIRAGANA = cython.declare(cython.const[U32], 6)
KATAKANA = cython.declare(cython.const[U32], 7)
DIGIT = cython.declare(cython.const[U32], 8)
SYMBOL = cython.declare(cython.const[U32], 9)
EMOJI = cython.declare(cython.const[U32], 10)
CURRENCY = cython.declare(cython.const[U32], 11)
CONTROL = cython.declare(cython.const[U32], 12)
DASH = cython.declare(cython.const[U32], 13)
PAUSE = cython.declare(cython.const[U32], 14)
PUNCTUATION = cython.declare(cython.const[U32], 15)
QUOTE = cython.declare(cython.const[U32], 16)
OPENER = cython.declare(cython.const[U32], 17)
CLOSER = cython.declare(cython.const[U32], 18)
ELLIPSIS = cython.declare(cython.const[U32], 19)
PERIOD = cython.declare(cython.const[U32], 20)
QUESTION = cython.declare(cython.const[U32], 21)
EXCLAMATION = cython.declare(cython.const[U32], 22)
TERMINAL = cython.declare(cython.const[U32], 23)
FIRST_MARK = cython.declare(cython.const[U32], 24)

# Bits 6 and 7: what folding took from a quote or a full-width form.
STYLE = cython.declare(cython.const[U32], 3 << 6)
OPENING_STYLE = cython.declare(cython.const[U32], 1 << 6)
CLOSING_STYLE = cython.declare(cython.const[U32], 2 << 6)
WIDE_STYLE = cython.declare(cython.const[U32], 3 << 6)

# Bits 8 to 15: a letter's script. Digits count as script 1, and all else as 0.
SCRIPT = cython.declare(cython.const[U32], 255 << 8)

# Grapheme clusters: a character joins the one before if it accepts a bond that the other offers.
OFFERS_SHIFT = cython.declare(cython.const[U32], 16)
ACCEPTS_SHIFT = cython.declare(cython.const[U32], 21)
HANGUL_BOND = cython.declare(cython.const[U32], 1)
CONJUNCT_BOND = cython.declare(cython.const[U32], 2)
EMOJI_BOND = cython.declare(cython.const[U32], 4)
FLAG_BOND = cython.declare(cython.const[U32], 8)
ANY_BOND = cython.declare(cython.const[U32], 16)

# Joins whatever precedes it. Its symbol is added, so composed and decomposed text sum alike.
COMBINING = cython.declare(cython.const[U32], 1 << 25)
BLANK = cython.declare(cython.const[U32], 1 << 26)
# Whitespace that no token holds: line breaks and tabs.
BARRIER = cython.declare(cython.const[U32], 1 << 27)
VOWEL = cython.declare(cython.const[U32], 1 << 28)
# Every URL and e-mail address holds one of these.
ADDRESS_SIGN = cython.declare(cython.const[U32], 1 << 29)

# Entries come in pages that many blocks share. Latin-1 comes first, so its entries are its codes.
PAGE_BITS = cython.declare(cython.const[U32], 7)
PLANE = cython.declare(cython.const[U32], 1 << 16)

with np.load(Path(wordseam.__file__).with_name("characters.npz")) as tables:
    PAGES = cython.declare(U16s, flat(tables["pages"], np.uint16))
    TRAITS = cython.declare(U32s, flat(tables["traits"], np.uint32))
    SHIFTS = cython.declare(U32s, flat(tables["shifts"], np.uint32))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def entry_of(code: U32) -> Int:
    return (PAGES[code >> PAGE_BITS] << PAGE_BITS) | (code & ((1 << PAGE_BITS) - 1))


@cython.cfunc
def unpaged() -> U32s:
    table: U32s = empty(2 * PLANE, np.uint32)
    code: U32
    for code in range(PLANE):
        table[2 * code] = (code + SHIFTS[entry_of(code)]) & LOW_32
        table[2 * code + 1] = TRAITS[entry_of(code)]
    return table


# The symbol and the traits of each code point in the Basic Multilingual Plane.
COMMON = cython.declare(U32s, unpaged())


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def traits_of(code: U32) -> U32:
    return COMMON[2 * cython.cast(Int, code) + 1] if code < PLANE else TRAITS[entry_of(code)]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def symbol_of(code: U32) -> U32:
    """The folded code point, plus a hash of each accent; 0 for an invisible character."""
    if code < PLANE:
        return COMMON[2 * cython.cast(Int, code)]
    return (code + SHIFTS[entry_of(code)]) & LOW_32


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def script_of(traits: U32) -> U32:
    return (traits & SCRIPT) >> 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_stop(traits: U32) -> Bool:
    return ELLIPSIS <= traits & CLASS <= TERMINAL


def describe_character(character: str) -> tuple[int, int]:
    """A character's folded symbol and its script."""
    return symbol_of(ord(character)), script_of(traits_of(ord(character)))
