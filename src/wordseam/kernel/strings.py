"""Cuts tokens from a text, reusing the strings of recent ones.

Making and freeing strings would otherwise take half of the time that `tokenize` does.
"""

from typing import Any

import cython

if cython.compiled:
    from cython.cimports.cpython.list import PyList_New, PyList_SET_ITEM
    from cython.cimports.cpython.ref import Py_INCREF
    from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_New
    from cython.cimports.libc.string import memcpy
if not cython.compiled:
    from wordseam.kernel.recall import BATCH, NO_SLOT, Recall
    from wordseam.kernel.spans import Spans, slices
    from wordseam.kernel.text import Text
    from wordseam.kernel.types import U32, Int

# The size of `letters`, which Cython needs as a literal.
LONGEST_NARROWED = cython.declare(cython.const[Int], 64)


@cython.cfunc
@cython.inline
def narrowed(text: Text, start: Int, end: Int, width: Int) -> Any:
    """A short slice, in one pass if its letters fit in a byte. Only compiled code calls this."""
    letters = cython.declare(cython.uchar[64])
    bits: U32 = 0
    code: U32
    at: Int
    for at in range(end - start):
        code = text.code_of_width(start + at, width)
        letters[at] = code
        bits |= code
    if bits > 255:
        return text.string[start:end]
    string = PyUnicode_New(end - start, bits)
    memcpy(PyUnicode_DATA(string), letters, end - start)
    return string


@cython.cfunc
@cython.inline
def put(items: Any, at: Int, item: Any) -> None:
    """Fills an empty place of a list from `PyList_New`. Only compiled code calls this."""
    Py_INCREF(item)
    PyList_SET_ITEM(items, at, item)


@cython.cfunc
@cython.inline
def new_string(text: Text, start: Int, end: Int) -> Any:
    if cython.compiled:
        # A first letter this wide fixes the width of a slice, which spares the scan for it.
        if text.width == 2 and text.code_of_width(start, 2) > 255:
            string = PyUnicode_New(end - start, 0xFFFF)
            source = cython.cast(cython.p_ushort, text.data) + start
            memcpy(PyUnicode_DATA(string), source, 2 * (end - start))
            return string
        if end - start <= LONGEST_NARROWED and text.width <= 2:
            return (
                narrowed(text, start, end, 1) if text.width == 1 else narrowed(text, start, end, 2)
            )
    return text.string[start:end]


@cython.final
@cython.cclass
class Slicer:
    recall: Recall
    strings: list[Any]

    def __init__(self) -> None:
        self.recall = Recall()
        self.strings = [""] * (NO_SLOT + 1)

    @cython.cfunc
    def slices(self, spans: Spans) -> Any:
        if not cython.compiled:
            return slices(spans.text.string, spans.edges[: 2 * spans.count])
        recall: Recall = self.recall
        strings: list[Any] = self.strings
        text: Text = spans.text
        result = PyList_New(spans.count)
        first: Int = 0
        number: Int
        at: Int
        while first < spans.count:
            count: Int = min(BATCH, spans.count - first)
            misses: Int = recall.look_up(spans, first, count)
            for number in range(count - misses):
                at = recall.known[number]
                put(result, first + at, strings[recall.places[at]])
            for number in range(misses):
                at = recall.missing[number]
                string = new_string(text, spans.start(first + at), spans.end(first + at))
                put(result, first + at, string)
                strings[recall.admit(at)] = string
            first += count
        strings[NO_SLOT] = ""
        return result
