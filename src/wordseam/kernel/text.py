"""A `str` read in place, without the GIL, and cut into strings."""

from typing import Any

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND
if not cython.compiled:
    from wordseam.kernel.buffers import flat
    from wordseam.kernel.types import U32, I64s, Int, U8s


@cython.final
@cython.cclass
class Text:
    string: str
    length: Int
    data: cython.p_void
    width: Int

    @cython.cfunc
    def point_at(self, string: str) -> None:
        self.string = string
        self.length = len(string)
        self.width = 4
        if cython.compiled:
            self.data = PyUnicode_DATA(string)
            self.width = PyUnicode_KIND(string)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def code(self, at: Int) -> U32:
        return self.code_of_width(at, self.width)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def code_of_width(self, at: Int, width: Int) -> U32:
        if cython.compiled:
            if width == 1:
                return cython.cast(cython.p_uchar, self.data)[at]
            if width == 2:
                return cython.cast(cython.p_ushort, self.data)[at]
            return cython.cast(cython.p_uint, self.data)[at]
        else:  # noqa: RET505 (Cython drops only a dead branch)
            return ord(self.string[at])


@cython.cfunc
def checked_edges(text: str, spans: Any) -> I64s:
    """Spans as a flat run of offsets, proved safe to read the text at."""
    edges: I64s = flat(spans, np.int64)
    last: Int = 0
    at: Int
    for at in range(0, len(edges), 2):
        if at + 1 == len(edges) or not last <= edges[at] < edges[at + 1] <= len(text):
            raise ValueError("spans must be non-empty, in order and inside the text")
        last = edges[at + 1]
    return edges


def slices(text: str, spans: Any) -> list[str]:
    edges: I64s = checked_edges(text, spans)
    at: Int
    return [text[edges[at] : edges[at + 1]] for at in range(0, len(edges), 2)]


def gap_kinds(text: str, spans: Any) -> Any:
    """What follows each token, as a `document.Gap`. The end of the text counts as a blank line."""
    edges: I64s = checked_edges(text, spans)
    count: Int = len(edges) // 2
    result = np.full(count, 3, np.uint8)
    kinds: U8s = flat(result, np.uint8)
    token: Int
    at: Int
    kind: Int
    for token in range(count - 1):
        kind = edges[2 * token + 1] < edges[2 * token + 2]
        for at in range(edges[2 * token + 1], edges[2 * token + 2]):
            kind += text[at] == "\r" or (text[at] == "\n" and text[at - 1] != "\r")
        kinds[token] = min(kind, 3)
    return result
