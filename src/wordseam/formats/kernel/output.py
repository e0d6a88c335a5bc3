"""Builds UTF-8 without the GIL."""

from typing import Any

import cython
import numpy as np

from wordseam.document import WHITESPACE

if cython.compiled:
    from cython.cimports.libc.string import memcpy, strlen
if not cython.compiled:
    from wordseam.kernel.buffers import empty, flat
    from wordseam.kernel.text import Text
    from wordseam.kernel.types import U32, U64, Bool, Int, Literal, U8s

# Styles of copying text. Each is a bit in SPECIAL for the characters that it treats specially.
VERBATIM = cython.declare(cython.const[U32], 1)
JOINED = cython.declare(cython.const[U32], 2)  # Each blank becomes the joiner.
SPACED = cython.declare(cython.const[U32], 4)  # Each run of blanks becomes a space.
MISC = cython.declare(cython.const[U32], 8)  # As in CoNLL-U's last column.
JSON = cython.declare(cython.const[U32], 16)
# Not styles.
IS_BLANK = cython.declare(cython.const[U32], 32)
ENDS_LINE = cython.declare(cython.const[U32], 64)
# A space is special to SPACED only after another, which keeps running text on the quick path.
IS_SPACE = cython.declare(cython.const[U32], 128)
LONGEST_ESCAPE = cython.declare(cython.const[Int], 6)


def special_characters() -> U8s:
    table = np.zeros(0x10001, np.uint8)
    table[0xD800:0xE000] = VERBATIM | JOINED | SPACED | MISC | JSON
    for characters, bits in (
        (WHITESPACE, JOINED | SPACED | MISC | IS_BLANK),
        ("\n\v\f\r\x1c\x1d\x1e\x85\u2028\u2029", ENDS_LINE),
        ("|\\", MISC),
        # JSON allows the last three raw, but many readers would end the line at them.
        ("".join(map(chr, range(32))) + '"\\\x85\u2028\u2029', JSON),
    ):
        table[[*map(ord, characters)]] |= bits
    table[ord(" ")] ^= SPACED | IS_SPACE
    return flat(table, np.uint8)


def escape_letters(letters: dict[str, str]) -> U8s:
    return flat([ord(letters.get(chr(code), "\0")) for code in range(128)], np.uint8)


SPECIAL = cython.declare(U8s, special_characters())
MISC_ESCAPES = {" ": "s", "\t": "t", "\r": "r", "\n": "n", "|": "p", "\\": "\\"}
MISC_LETTERS = cython.declare(U8s, escape_letters(MISC_ESCAPES))
JSON_LETTERS = cython.declare(U8s, escape_letters(dict(zip('\t\r\n"\\', 'trn"\\', strict=True))))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def special(code: U32) -> U32:
    return SPECIAL[min(code, 0x10000)]


@cython.final
@cython.cclass
class Output:
    data: U8s
    size: Int
    joiner: U8s
    is_starved: Bool

    def __init__(self, expected_size: Int, joiner: str = "") -> None:
        self.data = empty(expected_size + 1024, np.uint8)
        self.joiner = flat(bytearray(joiner.encode(errors="backslashreplace")), np.uint8)
        self.size = self.is_starved = 0

    def result(self) -> Any:
        """What was written, as a memoryview."""
        if self.is_starved:
            raise MemoryError
        return np.asarray(self.data)[: self.size].data

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def has_room(self, wanted: Int) -> Bool:
        return self.size + wanted <= self.data.shape[0] or self.grow(wanted)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def grow(self, wanted: Int) -> Bool:
        """An error cannot be raised from here, so `result` raises it."""
        with cython.gil:
            try:
                if not self.is_starved:
                    self.data = flat(np.resize(self.data, 2 * self.size + wanted), np.uint8)
            except MemoryError:
                self.is_starved = True
        return not self.is_starved

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def put(self, literal: Literal) -> cython.void:
        if cython.compiled:
            size: Int = strlen(literal)
            if self.has_room(size):
                memcpy(cython.address(self.data[self.size]), literal, size)
                self.size += size
        else:
            for byte in literal:
                self.byte(byte)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def byte(self, value: U32) -> cython.void:
        size: Int = self.size
        if self.has_room(1):
            self.data[size] = value
            self.size = size + 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def number(self, value: U64) -> cython.void:
        if not self.has_room(20):
            return
        digits: Int = 1 + (value > 9) + (value > 99)
        rest: U64 = value // 1000
        while rest:
            digits += 1
            rest //= 10
        end: Int = self.size + digits
        at: Int
        for at in range(end - 1, self.size - 1, -1):
            self.data[at] = 48 + value % 10
            value //= 10
        self.size = end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def text(self, text: Text, start: Int, end: Int, style: U32) -> cython.void:
        while start < end and self.has_room(4 * (end - start) + LONGEST_ESCAPE):
            # With the width a constant, the C compiler makes a tight loop for each.
            if text.width == 1:
                start = self.ordinary(text, start, end, style, 1)
            elif text.width == 2:
                start = self.ordinary(text, start, end, style, 2)
            else:
                start = self.ordinary(text, start, end, style, 4)
            if start < end:
                start = self.unusual(text, start, end, style)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def ordinary(self, text: Text, start: Int, end: Int, style: U32, width: Int) -> Int:
        """Copies up to the first character that is special, and returns its place."""
        size: Int = self.size
        unwanted: U32 = style
        code: U32
        while start < end:
            code = text.code_of_width(start, width)
            if special(code) & unwanted:
                break
            unwanted = style | special(code) & IS_SPACE if style == SPACED else style
            if code < 0x80:
                self.data[size] = code
            else:
                tail: Int = 1 + (code >= 0x800) + (code >= 0x10000)
                self.data[size] = (0xFF80 >> tail | code >> 6 * tail) & 0xFF
                while tail:
                    tail -= 1
                    size += 1
                    self.data[size] = 0x80 | code >> 6 * tail & 63
            size += 1
            start += 1
        self.size = size
        return start

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def unusual(self, text: Text, start: Int, end: Int, style: U32) -> Int:
        """Writes the special character at `start`, and returns where to go on."""
        code: U32 = text.code(start)
        letter: U32 = 0
        at: Int
        if code < 128:
            letter = MISC_LETTERS[code] if style == MISC else JSON_LETTERS[code]
        if special(code) & IS_BLANK and style == JOINED:
            for at in range(self.joiner.shape[0]):
                self.byte(self.joiner[at])
        elif special(code) & IS_BLANK and style == SPACED:
            if not (self.size and self.data[self.size - 1] == ord(" ")):
                self.put(b" ")
            while start + 1 < end and special(text.code(start + 1)) & IS_BLANK:
                start += 1
        elif letter:
            self.put(b"\\")
            self.byte(letter)
        else:
            self.put(b"\\u")
            for at in range(12, -1, -4):
                letter = code >> at & 15
                self.byte(48 + letter if letter < 10 else 55 + letter)
        return start + 1
