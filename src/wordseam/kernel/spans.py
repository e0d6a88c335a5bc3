"""A text with its tokens' offsets, as the loops read them."""

from collections.abc import Mapping
from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.kernel.buffers import flat
    from wordseam.kernel.text import Text
    from wordseam.kernel.types import U32, I64s, Int, U8s

# As `document.Gap`.
LINE_BREAK = cython.declare(cython.const[U32], 2)
BLANK_LINE = cython.declare(cython.const[U32], 3)


@cython.final
@cython.cclass
class Spans:
    text: Text
    edges: I64s
    """Each token's start and end."""
    count: Int

    def __init__(self, string: str = "", spans: Any = ()) -> None:
        self.text = Text()
        self.take(string, spans)

    @cython.cfunc
    def take(self, string: str, spans: Any) -> None:
        """Proves first that the text can be read at these spans."""
        edges: I64s = flat(spans, np.int64)
        last: Int = 0
        at: Int
        for at in range(0, len(edges), 2):
            if at + 1 == len(edges) or not last <= edges[at] < edges[at + 1] <= len(string):
                raise ValueError("spans must be non-empty, in order and inside the text")
            last = edges[at + 1]
        self.text.point_at(string)
        self.edges = edges
        self.count = len(edges) // 2

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def start(self, token: Int) -> Int:
        return self.edges[2 * token]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def end(self, token: Int) -> Int:
        return self.edges[2 * token + 1]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def gap(self, token: Int) -> U32:
        """What follows the token. The end of the text counts as a blank line."""
        if token + 1 == self.count:
            return BLANK_LINE
        size: Int = self.start(token + 1) - self.end(token)
        if (size <= 1) & (self.text.code(self.end(token)) >= 32):
            return size
        return (size > 0) + min(self.text.line_breaks(self.end(token), self.start(token + 1)), 2)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def gap_with(self, token: Int, line_break: U32) -> U32:
        """The same, where a single line break counts as a gap of the kind `line_break`."""
        gap: U32 = self.gap(token)
        return line_break if gap == LINE_BREAK else gap


def slices(text: str, spans: Any) -> list[str]:
    tokens: Spans = Spans(text, spans)
    token: Int
    return [text[tokens.start(token) : tokens.end(token)] for token in range(tokens.count)]


def expand(tokens: list[Any], multiwords: Mapping[int, tuple[str, ...]]) -> list[str]:
    """The tokens, with each multiword token replaced by its words."""
    if not multiwords:
        return tokens
    words: list[Any] = []
    done: Int = 0
    token: Int
    at: Int
    for token in [*sorted(multiwords), len(tokens)]:
        if not done <= token <= len(tokens):
            raise ValueError("a multiword token is not among the tokens")
        for at in range(done, token):
            words.append(tokens[at])
        words.extend(multiwords.get(token, ()))
        done = token + 1
    return words


def gap_kinds(text: str, spans: Any, line_break: U32 = 2) -> Any:
    tokens: Spans = Spans(text, spans)
    result = np.empty(tokens.count, np.uint8)
    kinds: U8s = flat(result, np.uint8)
    token: Int
    for token in range(tokens.count):
        kinds[token] = tokens.gap_with(token, line_break)
    return result
