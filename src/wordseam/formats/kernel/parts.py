"""A Document as the writers read it."""

from itertools import chain
from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.formats.kernel.output import Output
    from wordseam.kernel.buffers import flat
    from wordseam.kernel.spans import Spans
    from wordseam.kernel.text import Text
    from wordseam.kernel.types import U32, Bool, I64s, Int


@cython.final
@cython.cclass
class Part:
    """Its tokens come in groups: sentences, unless other `ends` are given."""

    text: Text
    tokens: Spans
    ends: I64s
    continues: Bool
    words: Spans
    """Those of the multiword tokens, end to end in a text of their own."""
    first_words: I64s
    """For each token, and after the last, where its words start among those."""

    def __init__(self, document: Any, ends: Any = None) -> None:
        self.tokens = Spans(document.text, document.spans)
        self.text, self.continues = self.tokens.text, document.continues
        bounds = np.append(0, document.sentence_ends if ends is None else ends)
        if np.any(np.diff(bounds) < (ends is None)) or bounds.max() > self.tokens.count:
            raise ValueError("sentence ends must be in order and among the tokens")
        self.ends = flat(bounds[1:], np.int64)
        multiwords = document.multiwords
        numbers = sorted(multiwords)
        groups = [*map(multiwords.__getitem__, numbers)]
        words = [*chain.from_iterable(groups)]
        edges = np.cumsum(np.fromiter(map(len, ["", *words]), np.int64))
        self.words = Spans("".join(words), np.column_stack([edges[: len(words)], edges[1:]]))
        counts = np.zeros(self.tokens.count + 1, np.int64)
        counts[1:][numbers] = [*map(len, groups)]
        self.first_words = flat(counts.cumsum() if numbers else counts, np.int64)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def first_token(self, group: Int) -> Int:
        return self.ends[group - 1] if group else 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def start_or_end(self, token: Int) -> Int:
        """Where the token starts, or the text ends if it is the one after the last."""
        return self.tokens.start(token) if token < self.tokens.count else self.text.length

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def word_count(self, token: Int) -> Int:
        """0 unless it is a multiword token."""
        return self.first_words[token + 1] - self.first_words[token]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def write_token(self, output: Output, token: Int, style: U32) -> cython.void:
        output.text(self.text, self.tokens.start(token), self.tokens.end(token), style)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def write_word(self, output: Output, token: Int, number: Int, style: U32) -> cython.void:
        """One of the token's words, or the token itself if it has none."""
        if not self.word_count(token):
            self.write_token(output, token, style)
            return
        word: Int = self.first_words[token] + number
        output.text(self.words.text, self.words.start(word), self.words.end(word), style)
