"""A `str` read in place, without the GIL."""

import cython

if cython.compiled:
    from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND
if not cython.compiled:
    from wordseam.kernel.types import U32, Int

# Below this many characters, dropping the GIL costs more than another thread could gain.
WORTH_A_THREAD = cython.declare(cython.const[Int], 1024)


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
    @cython.nogil
    @cython.exceptval(check=False)
    def line_breaks(self, start: Int, end: Int) -> Int:
        """Counts LF, CRLF and CR."""
        if self.width == 1:
            return self.line_breaks_of_width(start, end, 1)
        if self.width == 2:
            return self.line_breaks_of_width(start, end, 2)
        return self.line_breaks_of_width(start, end, 4)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def line_breaks_of_width(self, start: Int, end: Int, width: Int) -> Int:
        count: Int = start < end and self.code_of_width(start, width) in (10, 13)
        code: U32
        at: Int
        for at in range(start + 1, end):
            code = self.code_of_width(at, width)
            count += (code == 13) | (code == 10) & (self.code_of_width(at - 1, width) != 13)
        return count


def line_breaks(string: str) -> int:
    text: Text = Text()
    text.point_at(string)
    count: Int
    with cython.nogil:
        count = text.line_breaks(0, text.length)
    return count
