"""Cuts tokens from a text, reusing the strings of recent ones.

Making and freeing strings would otherwise take a third of the time that `tokenize` does.
"""

from typing import Any

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_New
    from cython.cimports.libc.string import memcpy
if not cython.compiled:
    from wordseam.kernel.buffers import flat, zeros
    from wordseam.kernel.hashing import GOLDEN
    from wordseam.kernel.text import Text, checked_edges
    from wordseam.kernel.types import U64, I64s, Int, U64s

SLOT_BITS = cython.declare(cython.const[Int], 12)
KEY_BYTES = cython.declare(cython.const[Int], 24)
NOT_ASCII_BYTES = cython.declare(cython.const[U64], 0x8080808080808080)
NOT_ASCII_PAIRS = cython.declare(cython.const[U64], 0xFF80FF80FF80FF80)
# For each size up to KEY_BYTES, three words that keep that many bytes.
KEY_MASKS = cython.declare(U64s, flat((np.tri(25, 24, -1, np.uint8) * 255).view("u8"), np.uint64))


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def key_word(text: Text, start: Int, size: Int, word: Int) -> U64:
    """Eight of a token's bytes, padded with zeros. Only compiled code calls this."""
    loaded: U64 = 0
    source = cython.cast(cython.p_char, text.data) + start * text.width + 8 * word
    memcpy(cython.address(loaded), source, 8)
    return loaded & KEY_MASKS[3 * size + word]


@cython.cfunc
@cython.inline
def new_string(text: Text, start: Int, end: Int, all_bits: U64) -> str:
    """Spares an ASCII token the scan for its widest character. Only compiled code calls this."""
    if text.width > 2 or all_bits & (NOT_ASCII_BYTES if text.width == 1 else NOT_ASCII_PAIRS):
        return text.string[start:end]
    string: str = PyUnicode_New(end - start, 127)
    target = cython.cast(cython.p_uchar, PyUnicode_DATA(string))
    at: Int
    for at in range(end - start):
        target[at] = text.code(start + at)
    return string


@cython.final
@cython.cclass
class Slicer:
    """Holds the GIL throughout, so threads may share it."""

    keys: U64s
    """For each slot: the token's bytes in three words, then their count and the text's width."""
    strings: list[str]

    def __init__(self) -> None:
        self.keys = zeros(4 << SLOT_BITS, np.uint64)
        self.strings = [""] * (1 << SLOT_BITS)

    def slices(self, string: str, spans: Any) -> list[str]:
        text: Text = Text()
        text.point_at(string)
        edges: I64s = checked_edges(string, spans)
        at: Int
        return [self.cut(text, edges[at], edges[at + 1]) for at in range(0, len(edges), 2)]

    @cython.cfunc
    @cython.inline
    def cut(self, text: Text, start: Int, end: Int) -> str:
        if cython.compiled:
            size: Int = (end - start) * text.width
            if size <= KEY_BYTES <= (text.length - start) * text.width:
                first: U64 = key_word(text, start, size, 0)
                second: U64 = key_word(text, start, size, 1)
                third: U64 = key_word(text, start, size, 2)
                form: U64 = size * 8 + text.width
                slot: Int = (first * GOLDEN >> 32 ^ first + second) * GOLDEN >> 64 - SLOT_BITS
                if (
                    self.keys[4 * slot] ^ first
                    | self.keys[4 * slot + 1] ^ second
                    | self.keys[4 * slot + 2] ^ third
                    | self.keys[4 * slot + 3] ^ form
                ):
                    self.strings[slot] = new_string(text, start, end, first | second | third)
                    self.keys[4 * slot] = first
                    self.keys[4 * slot + 1] = second
                    self.keys[4 * slot + 2] = third
                    self.keys[4 * slot + 3] = form
                return self.strings[slot]
        return text.string[start:end]
