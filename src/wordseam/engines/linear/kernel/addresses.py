"""Finds URLs and e-mail addresses, and marks their cells."""

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.cells import UNRULED, Cells
    from wordseam.kernel.buffers import flat
    from wordseam.kernel.characters import (
        CLASS,
        DIGIT,
        LOWER,
        STYLE,
        UPPER,
        WIDE_STYLE,
    )
    from wordseam.kernel.types import U32, U64, Bool, Int, U8s, U64s

LONGEST_ADDRESS = cython.declare(cython.const[Int], 2048)
LONGEST_NAME = cython.declare(cython.const[Int], 64)

# Bits 30 and 31 of a cell's traits say where the gap before it lies.
ADDRESS_SHIFT = cython.declare(cython.const[U32], 30)
IN_URL = cython.declare(cython.const[U32], 1)
IN_EMAIL = cython.declare(cython.const[U32], 2)
AT_EDGE = cython.declare(cython.const[U32], 3)

IN_HOST = cython.declare(cython.const[U32], 1)
IN_MAILBOX = cython.declare(cython.const[U32], 2)
IN_PATH = cython.declare(cython.const[U32], 4)
TRAILING = cython.declare(cython.const[U32], 8)
MARK_ROLES = cython.declare(
    U8s,
    flat(
        [
            (mark in "-._") + 2 * (mark in "-._+%") + 4 * (mark in "-._~:/?#[]@!$&'()*+,;=%")
            + 8 * (mark in ".,;:!?'*([")
            for mark in map(chr, range(128))
        ],
        np.uint8,
    ),
)  # fmt: skip
# A host name without a scheme, `www.` or a path counts only with one of these endings.
PLAIN_DOMAINS = cython.declare(
    U64s,
    flat([int.from_bytes(name) for name in (b"com", b"org", b"net", b"edu", b"gov")], np.uint64),
)
WWW = cython.declare(cython.const[U64], 0x777777)


@cython.final
@cython.cclass
class Addresses:
    cells: Cells
    floor: Int
    """The cell after the last address."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def mark(self, sign: Int) -> cython.void:
        """Marks the address, if any, that the `.`, `:` or `@` at this cell belongs to."""
        if sign < self.floor or not (self.is_plain(sign - 1) or self.allows(sign - 1, IN_MAILBOX)):
            return
        start: Int
        end: Int = 0
        kind: U32 = IN_URL
        if self.code(sign) == ord("@"):
            kind = IN_EMAIL
            start = sign
            while start > sign - 3 and self.code(start - 1) == ord("."):  # as archives hide names
                start -= 1
            start = self.run_start(start, IN_MAILBOX)
            end = self.host_end(sign + 1)
            if not self.top_domain(sign + 1, end):
                return
        elif self.code(sign) == ord(":"):
            start = self.run_start(sign, 0)
            if self.code(sign + 1) == ord("/") and self.code(sign + 2) == ord("/"):
                end = self.path_end(sign + 3)
            if end <= sign + 3:
                return
        else:
            start = self.run_start(sign, IN_HOST)
            if self.code(start - 1) != ord("@"):
                end = self.bare_url_end(start, sign)
        if start < sign < end and start >= self.floor and self.is_plain(start):
            self.floor = end
            at: Int
            for at in range(start, end + 1):
                self.cells.traits[at] |= (kind if start < at < end else AT_EDGE) << ADDRESS_SHIFT

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def bare_url_end(self, start: Int, dot: Int) -> Int:
        if not self.is_plain(dot + 1):
            return 0
        end: Int = self.host_end(dot + 1)
        domain: U64 = self.top_domain(start, end)
        if not domain or self.code(end) == ord("@"):
            return 0
        # Any ending of two letters will do before a path, unless it looks like `a.m./p.m.`.
        if self.code(end) == ord("/") and domain >> 8 and self.is_plain(dot - 2):
            return self.path_end(end)
        is_web: Bool = self.spelling(start, dot) == WWW
        at: Int
        for at in range(len(PLAIN_DOMAINS)):
            is_web |= domain == PLAIN_DOMAINS[at] and self.cells.traits[end - 3] & CLASS == LOWER
        return end if is_web else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def run_start(self, end: Int, role: U32) -> Int:
        start: Int = end
        while start > max(self.floor, end - LONGEST_NAME) and self.continues(start - 1, role, 1):
            start -= 1
        while start < end and not self.is_plain(start):
            start += 1
        return start

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def host_end(self, start: Int) -> Int:
        end: Int = start
        while end < start + LONGEST_NAME and self.continues(end, IN_HOST, -1):
            end += 1
        while end > start and not self.is_plain(end - 1):
            end -= 1
        return end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def path_end(self, start: Int) -> Int:
        """Takes in brackets only in pairs, and leaves out the sentence's own punctuation."""
        end: Int = start
        depth: Int = 0
        at: Int = start
        while at < start + LONGEST_ADDRESS and (self.is_spaced(at) or self.allows(at, IN_PATH)):
            depth += (self.code(at) in (ord("("), ord("["))) - (
                self.code(at) in (ord(")"), ord("]"))
            )
            if depth < 0:
                break
            at += 1
            if not self.allows(at - 1, TRAILING) and not depth:
                end = at
        # A long run of trailing marks is read once, not once for each sign in it.
        self.floor = max(self.floor, at if end == start else 0)
        return end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def top_domain(self, start: Int, end: Int) -> U64:
        """The letters after a host's last dot, or 0."""
        at: Int = end
        while at > start and ord("a") <= self.code(at - 1) <= ord("z"):
            at -= 1
        return self.spelling(at, end) if at > start and self.code(at - 1) == ord(".") else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def spelling(self, start: Int, end: Int) -> U64:
        """The last eight codes of these cells, as one number."""
        packed: U64 = 0
        at: Int
        for at in range(max(start, end - 8), end):
            packed = packed << 8 | self.code(at)
        return packed

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def continues(self, at: Int, role: U32, inward: Int) -> Bool:
        """Whether a name goes on through this cell; two dots in a row end it."""
        if self.code(at) == ord(".") and self.code(at + inward) == ord("."):
            return False
        return self.is_plain(at) or self.allows(at, role)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def code(self, at: Int) -> U32:
        """The cell's ASCII code in lower case, or 0."""
        symbol: U32 = self.cells.symbols[at]
        return symbol if symbol < 128 and self.cells.traits[at] & STYLE != WIDE_STYLE else 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def allows(self, at: Int, role: U32) -> Bool:
        return MARK_ROLES[self.code(at)] & role != 0 and not self.cells.traits[at] & STYLE

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_plain(self, at: Int) -> Bool:
        """Whether it is a digit or a cased letter."""
        return self.cells.traits[at] & CLASS in (LOWER, UPPER, DIGIT)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_spaced(self, at: Int) -> Bool:
        """Whether it is a digit, or a letter of a script in which a space would end the URL."""
        return self.is_plain(at) or not self.cells.traits[at] & UNRULED
