"""The object that users hold: a model, ready to run."""

import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import chain
from typing import Any

import numpy as np

from wordseam import batches
from wordseam._kernel import expand, slices
from wordseam.catalogue import GENERAL, built_in_code, find_model
from wordseam.document import Document, Offsets, Token
from wordseam.files import StrPath
from wordseam.model import Model, unpack_model
from wordseam.segmenter import LONGEST_SENTENCE, Newline, Segmenter
from wordseam.streaming import Stream
from wordseam.threads import check_workers, threaded_map


class Tokenizer:
    """Splits text into tokens, sentences and words. Get one from `load` or `train`."""

    def __init__(self, model: Model, newline: Newline = "auto", pretokenized: bool = False) -> None:
        self.model = model
        self.newline = newline
        self.pretokenized = pretokenized
        self.segmenter = Segmenter(model, newline, pretokenized)
        self._built_in_name = ""
        # Where the engine alone gives the answer, it passes no arrays between its stages.
        self._engine, self._line_break = self.segmenter.engine, self.segmenter.line_break
        self._is_direct = not (self.segmenter.corrector or pretokenized)
        self._direct_length = LONGEST_SENTENCE if self._is_direct and newline != "sentence" else -1

    def __repr__(self) -> str:
        return f"<Tokenizer {self.model.about.get('name', '')!r}, {self.model.engine} engine>"

    def __reduce__(self) -> tuple[Any, ...]:
        corrections = json.dumps(self.model.corrections)
        return restore, (self._source, corrections, self.newline, self.pretokenized)

    @cached_property
    def _source(self) -> str | bytes:
        return self._built_in_name or self.model.to_bytes()

    def __call__(self, text: str) -> Document:
        if type(text) is str and len(text) <= self._direct_length:
            return Document(text, *self._engine.segment(text, self._line_break))
        return self.segmenter.document(as_text(text))

    def tokenize(self, text: str) -> list[str]:
        """The tokens, each a slice of the text."""
        if type(text) is str and self._is_direct:
            return self._engine.tokens(text)
        return slices(as_text(text), self.spans(text))

    def spans(self, text: str) -> Offsets:
        """The tokens' offsets in code points, shape (n, 2)."""
        if type(text) is str and self._is_direct:
            return self._engine.spans(text)
        return self.segmenter.spans(as_text(text))

    def sentences(self, text: str) -> list[str]:
        """The sentences, each a slice of the text without the whitespace around it."""
        if type(text) is str and len(text) <= self._direct_length:
            return self._engine.sentences(text, self._line_break)
        return slices(as_text(text), self.sentence_spans(text))

    def sentence_spans(self, text: str) -> Offsets:
        """The sentences' offsets in code points, shape (n, 2)."""
        return self.segmenter.document(as_text(text), words=False).sentence_spans

    def words(self, text: str) -> list[str]:
        """The tokens, with multiword tokens expanded: `don't` gives `do` and `n't`."""
        if type(text) is str and self._is_direct:
            return self._engine.words(text)
        return self.segmenter.document(as_text(text), sentences=False).words

    def from_sentences(self, sentences: Iterable[str]) -> Document:
        """Tokens and words for sentences that are already split. The text has them a line each."""
        given = list(several(sentences, "sentences"))
        document = self.segmenter.document("\n".join(given), sentences=False)
        line_ends = np.cumsum([len(sentence) + 1 for sentence in given], dtype=np.int64)
        document.sentence_ends = np.setdiff1d(np.searchsorted(document.spans[:, 0], line_ends), 0)
        return document

    def expand(self, tokens: Iterable[str]) -> list[str]:
        """The words of tokens that are already split."""
        given = list(several(tokens, "tokens"))
        filled = [at for at, token in enumerate(given) if token]
        line = Document.from_sentences([[Token(given[at]) for at in filled]])
        found = self._engine.multiwords(line.text, line.spans)
        return expand(given, {filled[at]: words for at, words in found.items()})

    def detokenize(self, tokens: Iterable[str]) -> str:
        """The tokens as natural text, with spaces where the model's corpus would have them."""
        return self.detokenize_all([tokens])[0]

    def detokenize_all(self, sentences: Iterable[Iterable[str]]) -> list[str]:
        """The same for many lists of tokens, and faster."""
        from wordseam.spacing import detokenized

        given = (several(tokens, "tokens") for tokens in sentences)
        return detokenized(given, self._engine, self.model.about.get("name") == GENERAL)

    def pipe(self, texts: Iterable[str], workers: int = 1) -> Iterator[Document]:
        """A Document for each text, lazily and in order, on this many threads."""
        check_workers(workers)
        texts = several(texts, "texts")
        if workers == 1:
            return map(self, texts)
        return chain.from_iterable(self._on_threads(texts, workers))

    def stream(self, lines: Iterable[str], name: str = "") -> Iterator[Document]:
        """One long text, given as lines with their breaks or as any pieces, in consecutive parts.

        Together they equal the Document of the whole text, which is never held in memory.
        """
        blocks = map("".join, batches.batches(several(lines, "lines")))
        return (replace(part, name=name) for part in Stream(self.segmenter).sentences(blocks))

    def arrow(self, texts: Any, unit: batches.Unit = "tokens", workers: int = 1) -> Any:
        """An Arrow array with a list of `tokens`, `words` or `sentences` for each text.

        Takes an Arrow array, a pandas or Polars series, or a list. A null stays null.
        """
        from wordseam.arrow import tokenize_column

        return tokenize_column(self.segmenter, texts, unit, workers)

    def save(self, path: StrPath) -> None:
        """Writes one file that stands alone, corrections included."""
        self.model.save(path)

    def _on_threads(self, texts: Iterable[str], workers: int) -> Iterator[list[Document]]:
        with threaded_map(workers) as run:
            yield from run(partial(batches.documents, self.segmenter), batches.batches(texts))


def as_text(text: str) -> str:
    """The kernels take only an exact `str`, not a subclass such as NumPy's."""
    if type(text) is str:
        return text
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    return "".join((text, ""))


def several(items: Iterable[str], name: str) -> Iterator[str]:
    if isinstance(items, str):
        raise TypeError(f"{name} must be a list of strings, not one str")
    return map(as_text, items)


def load(
    model: StrPath = GENERAL,
    *,
    commercial: bool = False,
    newline: Newline = "auto",
    abbreviations: Iterable[str] = (),
    protect: Iterable[str] = (),
    patterns: Iterable[str] = (),
    pretokenized: bool = False,
) -> Tokenizer:
    """A tokenizer, by language code, language name, treebank name or model file.

    With `commercial`, only a model whose licences allow commercial use is chosen.

    `newline` says what a single line break means: evidence to weigh (`auto`), nothing (`space`), a
    sentence end (`break`), or the only sentence end (`sentence`).

    `abbreviations`, terms to `protect` and matches of `patterns` each stay one token, and no
    sentence ends after one of the abbreviations. With `pretokenized`, whitespace alone cuts.
    """
    code = built_in_code(model, commercial)
    found = find_model(code or model, commercial)
    given = {"abbreviations": abbreviations, "protect": protect, "patterns": patterns}
    corrections = {
        kind: [*dict.fromkeys([*found.corrections.get(kind, ()), *several(new, kind)])]
        for kind, new in given.items()
    }
    tokenizer = Tokenizer(replace(found, corrections=corrections), newline, pretokenized)
    tokenizer._built_in_name = code or ""
    return tokenizer


def as_tokenizer(model: StrPath | Tokenizer) -> Tokenizer:
    return model if isinstance(model, Tokenizer) else load(model)


@lru_cache(maxsize=4)
def restore(
    source: str | bytes, corrections: str, newline: Newline, pretokenized: bool
) -> Tokenizer:
    """Unpickles. A worker that gets the same tokenizer with each job opens it once."""
    if isinstance(source, str):
        return load(source, newline=newline, pretokenized=pretokenized, **json.loads(corrections))
    return Tokenizer(unpack_model(io.BytesIO(source), "the pickle"), newline, pretokenized)
