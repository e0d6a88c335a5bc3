"""The object that users hold: a model, ready to run."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Literal, get_args

import numpy as np

from wordseam._kernel import Slicer, gap_kinds, slices
from wordseam.catalogue import GENERAL, find_model
from wordseam.document import (
    WHITESPACE,
    Document,
    Gap,
    Gaps,
    Multiwords,
    Offsets,
    expand,
    match_spans,
)
from wordseam.engines import load_engine
from wordseam.errors import WordseamError
from wordseam.files import StrPath
from wordseam.model import Model
from wordseam.streaming import batches, stream_documents

Newline = Literal["auto", "space", "break", "sentence"]

NEWLINE_MODES: tuple[str, ...] = get_args(Newline)
NOT_BLANKS = re.compile(f"[^{WHITESPACE}]+")
NO_TOKENS = np.zeros(0, np.int64)


class Tokenizer:
    """Splits text into tokens, sentences and words. Get one from `load` or `train`."""

    def __init__(self, model: Model, newline: Newline = "auto", pretokenized: bool = False) -> None:
        if newline not in NEWLINE_MODES:
            raise WordseamError(f"newline is {newline!r}; choose from {', '.join(NEWLINE_MODES)}")
        self.model = model
        self.newline = newline
        self.pretokenized = pretokenized
        self._engine = load_engine(model)
        self._slicer = Slicer()
        self._corrector = None
        if any(model.corrections.values()):
            from wordseam.corrections import Corrector

            self._corrector = Corrector(model.corrections)

    def __repr__(self) -> str:
        return f"<Tokenizer {self.model.about.get('name', '')!r}, {self.model.engine} engine>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Tokenizer, (self.model, self.newline, self.pretokenized)

    def __call__(self, text: str) -> Document:
        spans, corrected = self._spans(text := as_text(text))
        gaps = gap_kinds(text, spans)
        ends = self._sentence_ends(text, spans, gaps, corrected)
        tokens = self._slicer.slices(text, spans)
        return Document(text, spans, ends, self._multiwords(tokens, gaps, corrected))

    def tokenize(self, text: str) -> list[str]:
        """The tokens, each a slice of the text."""
        if type(text) is not str or self._corrector or self.pretokenized:
            return slices(as_text(text), self.spans(text))
        return self._engine.tokens(text)

    def spans(self, text: str) -> Offsets:
        """The tokens' offsets in code points, shape (n, 2)."""
        return self._spans(as_text(text))[0]

    def sentences(self, text: str) -> list[str]:
        """The sentences, each a slice of the text without the whitespace around it."""
        return slices(as_text(text), self.sentence_spans(text))

    def sentence_spans(self, text: str) -> Offsets:
        """The sentences' offsets in code points, shape (n, 2)."""
        spans, corrected = self._spans(text := as_text(text))
        ends = self._sentence_ends(text, spans, gap_kinds(text, spans), corrected)
        return Document(text, spans, ends).sentence_spans

    def words(self, text: str) -> list[str]:
        """The tokens, with multiword tokens expanded: `don't` gives `do` and `n't`."""
        spans, corrected = self._spans(text := as_text(text))
        tokens = self._slicer.slices(text, spans)
        return expand(tokens, self._multiwords(tokens, gap_kinds(text, spans), corrected))

    def from_sentences(self, sentences: Iterable[str]) -> Document:
        """Tokens and words for sentences that are already split. The text has them a line each."""
        given = [as_text(sentence) for sentence in several(sentences, "sentences")]
        text = "\n".join(given)
        spans, corrected = self._spans(text)
        line_ends = np.cumsum([len(sentence) + 1 for sentence in given], dtype=np.int64)
        ends = np.setdiff1d(np.searchsorted(spans[:, 0], line_ends), 0)
        multiwords = self._multiwords(slices(text, spans), gap_kinds(text, spans), corrected)
        return Document(text, spans, ends, multiwords)

    def expand(self, tokens: Iterable[str]) -> list[str]:
        """The words of tokens that are already split."""
        given = [as_text(token) for token in several(tokens, "tokens")]
        return expand(given, self._engine.multiwords(given, np.ones(len(given), np.uint8)))

    def pipe(self, texts: Iterable[str], workers: int = 1) -> Iterator[Document]:
        """A Document for each text, lazily and in order, on this many threads."""
        if workers < 1:
            raise WordseamError(f"workers is {workers}; give 1 or more")
        texts = several(texts, "texts")
        return map(self, texts) if workers == 1 else self._on_threads(texts, workers)

    def stream(self, lines: Iterable[str], name: str = "") -> Iterator[Document]:
        """One long text, given as lines with their breaks, as consecutive Documents.

        Together they equal the Document of the whole text, which is never held in memory.
        """
        return (
            replace(part, name=name) for part in stream_documents(self, self._engine.reach, lines)
        )

    def save(self, path: StrPath) -> None:
        """Writes one file that stands alone, corrections included."""
        self.model.save(path)

    def _spans(self, text: str) -> tuple[Offsets, Offsets]:
        spans = match_spans(NOT_BLANKS, text) if self.pretokenized else self._engine.spans(text)
        return self._corrector.apply(text, spans) if self._corrector else (spans, NO_TOKENS)

    def _sentence_ends(self, text: str, spans: Offsets, gaps: Gaps, corrected: Offsets) -> Offsets:
        if self.newline == "sentence":
            return np.flatnonzero(gaps >= Gap.LINE_BREAK) + 1
        if self.newline != "auto":
            gaps = gaps.copy()
            gaps[gaps == Gap.LINE_BREAK] = Gap.SPACE if self.newline == "space" else Gap.BLANK_LINE
        ends = self._engine.sentence_ends(text, spans, gaps)
        if self._corrector:
            doubtful = np.intersect1d(ends - 1, corrected[gaps[corrected] != Gap.BLANK_LINE])
            is_abbreviation = map(self._corrector.is_abbreviation, slices(text, spans[doubtful]))
            ends = np.setdiff1d(ends, doubtful[np.fromiter(is_abbreviation, bool)] + 1)
        return ends

    def _multiwords(self, tokens: list[str], gaps: Gaps, corrected: Offsets) -> Multiwords:
        found = self._engine.multiwords(tokens, gaps)
        if not len(corrected):
            return found
        protected = set(corrected.tolist())
        return {token: words for token, words in found.items() if token not in protected}

    def _on_threads(self, texts: Iterable[str], workers: int) -> Iterator[Document]:
        from concurrent.futures import Future, ThreadPoolExecutor

        pending: deque[Future[list[Document]]] = deque()
        with ThreadPoolExecutor(workers) as pool:
            for batch in batches(texts):
                pending.append(pool.submit(list, map(self, batch)))
                if len(pending) > 2 * workers:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()


def as_text(text: str) -> str:
    """The kernels take only an exact `str`, not a subclass such as NumPy's."""
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    return text if type(text) is str else "".join((text, ""))


def several(items: Iterable[str], name: str) -> Iterable[str]:
    if isinstance(items, str):
        raise TypeError(f"{name} must be a list of strings, not one str")
    return items


def load(
    model: StrPath = GENERAL,
    *,
    newline: Newline = "auto",
    abbreviations: Iterable[str] = (),
    protect: Iterable[str] = (),
    patterns: Iterable[str] = (),
    pretokenized: bool = False,
) -> Tokenizer:
    """A tokenizer, by language code, language name, treebank name or model file.

    `newline` says what a single line break means: evidence to weigh (`auto`), nothing (`space`), a
    sentence end (`break`), or the only sentence end (`sentence`).

    `abbreviations`, terms to `protect` and matches of `patterns` each stay one token, and no
    sentence ends after one of the abbreviations. With `pretokenized`, whitespace alone cuts.
    """
    found = find_model(model)
    given = {"abbreviations": abbreviations, "protect": protect, "patterns": patterns}
    corrections = {
        kind: [
            *dict.fromkeys([*found.corrections.get(kind, ()), *map(as_text, several(new, kind))])
        ]
        for kind, new in given.items()
    }
    return Tokenizer(replace(found, corrections=corrections), newline, pretokenized)
