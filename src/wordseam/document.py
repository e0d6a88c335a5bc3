"""The one type that readers, engines, scorers and writers pass between them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import accumulate, islice, pairwise, repeat
from operator import itemgetter
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordseam._kernel import expand, gap_kinds, slices

Offsets = NDArray[np.int64]
Gaps = NDArray[np.uint8]
Multiwords = Mapping[int, tuple[str, ...]]
Spacing = Literal["given", "missing", "rebuilt"]

# U+3000 is the last code point that `str.isspace` accepts.
WHITESPACE = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\u200b\ufeff"
BARRIERS = "\t\n\v\f\r\x1c\x1d\x1e\x1f\x85\u2028\u2029"
"""The whitespace that no engine puts inside a token."""
BLANKS = re.compile(f"[{WHITESPACE}]+")
LINE_BREAK = re.compile(r"\r\n|\r|\n")
SAMPLE_RUNS = 20
SHOWN_TOKENS = 1000


class Gap(IntEnum):
    """What lies between two tokens."""

    NONE = 0
    SPACE = 1
    LINE_BREAK = 2
    BLANK_LINE = 3


class Token(NamedTuple):
    """A token as a corpus gives it: its text, the whitespace after it, and its words if several."""

    form: str
    after: str = " "
    words: tuple[str, ...] = ()


class Origin(NamedTuple):
    """Where in a corpus file a Document stands."""

    file: str
    token_lines: Offsets
    misstated: Sequence[tuple[int, str]] = ()
    """The lines that state a sentence's text otherwise than its tokens do, and how."""


@dataclass(eq=False, repr=False, slots=True)
class Document:
    """A text, unaltered, with its tokens, sentences and words as spans over it."""

    text: str
    spans: Offsets
    """Start and end of each token in code points, shape (n, 2)."""
    sentence_ends: Offsets
    """For each sentence, the index of the token after its last."""
    multiwords: Multiwords = field(default_factory=dict)
    """The words of each multiword token, by token index."""
    name: str = ""
    paragraph_ends: Offsets | None = None
    """Token indices, like `sentence_ends`, where a corpus marks paragraphs itself."""
    spacing: Spacing = "given"
    """`missing` if the source does not say which tokens touch; `rebuilt` once that is guessed."""
    continues: bool = False
    """Whether it is a part of a stream that goes on."""
    origin: Origin | None = None

    @classmethod
    def unsplit(cls, text: str) -> "Document":
        return cls(text, np.zeros((0, 2), np.int64), np.zeros(0, np.int64))

    @classmethod
    def from_sentences(
        cls, sentences: Iterable[Sequence[Token]], name: str = "", before: str = ""
    ) -> "Document":
        """Lays tokens end to end, after the whitespace `before`."""
        filled = [sentence for sentence in sentences if sentence]
        tokens = [token for sentence in filled for token in sentence]
        pieces = [before] * (1 + 2 * len(tokens))
        pieces[1::2], pieces[2::2] = map(itemgetter(0), tokens), map(itemgetter(1), tokens)
        edges = np.cumsum(np.fromiter(map(len, pieces), np.int64))
        return cls(
            "".join(pieces),
            edges[:-1].reshape(-1, 2),
            np.cumsum([len(sentence) for sentence in filled], dtype=np.int64),
            {index: token.words for index, token in enumerate(tokens) if token.words},
            name,
        )

    @classmethod
    def from_tokens(cls, sentences: Iterable[Sequence[str]], name: str = "") -> "Document":
        """With a space after each token."""
        bare = ([Token(form) for t in each if (form := t.strip(WHITESPACE))] for each in sentences)
        return replace(cls.from_sentences(bare, name), spacing="missing")

    def __repr__(self) -> str:
        start = self.text if len(self.text) <= 40 else self.text[:39] + "…"
        return (
            f"<Document {start!r}: {len(self.spans)} tokens, {len(self.sentence_ends)} sentences>"
        )

    def __str__(self) -> str:
        """A sentence a line, with the words of a multiword token in brackets."""
        from wordseam.drawing import as_lines

        return as_lines(*self._shown())

    def _repr_html_(self) -> str:
        from wordseam.drawing import as_html

        return as_html(*self._shown())

    def _shown(self) -> tuple[Iterator[list[Token]], int]:
        first = self.within(0, self.start_of(SHOWN_TOKENS))
        first.sentence_ends = np.setdiff1d([*first.sentence_ends, len(first.spans)], 0)
        return first.by_sentence(), len(self.spans) - len(first.spans)

    @property
    def tokens(self) -> list[str]:
        return slices(self.text, self.spans)

    @property
    def sentences(self) -> list[str]:
        return slices(self.text, self.sentence_spans)

    @property
    def sentence_spans(self) -> Offsets:
        spans = self.spans[self.sentence_ends - 1]
        spans[:1, 0] = self.spans[:1, 0]
        spans[1:, 0] = self.spans[self.sentence_ends[:-1], 0]
        return spans

    @property
    def words(self) -> list[str]:
        """The tokens, with each multiword token replaced by its words."""
        return expand(self.tokens, self.multiwords)

    @property
    def word_spans(self) -> Offsets:
        """Each word's own span where the words spell their token, or else the token's."""
        counts = np.ones(len(self.spans), np.int64)
        counts[list(self.multiwords)] = [*map(len, self.multiwords.values())]
        spans, afters = np.repeat(self.spans, counts, axis=0), counts.cumsum()
        for token, words in self.multiwords.items():
            start, end = self.spans[token].tolist()
            if "".join(words) == self.text[start:end]:
                own = [*pairwise(accumulate(map(len, words), initial=start))]
                spans[afters[token] - len(words) : afters[token]] = own
        return spans

    @property
    def gaps(self) -> Gaps:
        """The `Gap` after each token."""
        kinds: Gaps = gap_kinds(self.text, self.spans)
        return kinds

    def character_labels(self) -> NDArray[np.int8]:
        """For each character: 0 outside tokens, 1 inside one, 2 at its beginning."""
        steps = np.zeros(len(self.text) + 1, np.int8)
        steps[self.spans[:, 0]] += 1
        steps[self.spans[:, 1]] -= 1
        labels = np.cumsum(steps[:-1], dtype=np.int8)
        labels[self.spans[:, 0]] = 2
        return labels

    def sentence_lists(self, words: bool = False) -> Iterator[list[str]]:
        """Each sentence as a list of its tokens, or of its words."""
        items, ends = self.tokens, self.sentence_ends
        if words:
            extra = np.zeros(len(items) + 1, np.int64)
            extra[list(self.multiwords)] = [len(each) - 1 for each in self.multiwords.values()]
            items, ends = expand(items, self.multiwords), ends + np.cumsum(extra)[ends - 1]
        return (items[first:last] for first, last in pairwise([0, *ends.tolist()]))

    def by_sentence(self) -> Iterator[list[Token]]:
        """The inverse of `from_sentences`."""
        starts, ends = self.spans.T.tolist()
        afters = map(self.text.__getitem__, map(slice, ends, [*starts[1:], len(self.text)]))
        words = map(self.multiwords.get, range(len(ends)), repeat(()))
        # A named tuple's own constructor is in Python, and would take most of the time.
        tokens = map(tuple.__new__, repeat(Token), zip(self.tokens, afters, words, strict=False))
        for size in np.diff(self.sentence_ends, prepend=0).tolist():
            yield list(islice(tokens, size))

    def part(self, first: int, last: int) -> "Document":
        """Sentences `first` to `last` (excluded), with the whitespace that follows them."""
        return self.between(*(int(self.sentence_ends[at - 1]) if at else 0 for at in (first, last)))

    def between(self, low: int, high: int) -> "Document":
        """Like `part`, by the token indices at which sentences start."""
        return self.within(self.start_of(low) if low else 0, self.start_of(high))

    def start_of(self, token: int) -> int:
        """Its offset, or the end of the text for the token after the last."""
        return int(self.spans[token, 0]) if token < len(self.spans) else len(self.text)

    def within(self, start: int, end: int) -> "Document":
        """These characters alone. Its last tokens may belong to no sentence."""
        if (start, end) == (0, len(self.text)):
            return replace(self, paragraph_ends=None)
        low = bisect_right(self.spans[:, 1], start)
        high = max(low, bisect_left(self.spans[:, 0], end)) if start < end else low
        first, last = np.searchsorted(self.sentence_ends, (low, high), side="right")
        spans = self.spans[low:high] - start
        if len(spans):
            spans[0, 0], spans[-1, 1] = max(spans[0, 0], 0), min(spans[-1, 1], end - start)
        return Document(
            self.text[start:end],
            spans,
            self.sentence_ends[first:last] - low,
            {at - low: words for at, words in self.multiwords.items() if low <= at < high},
            self.name,
            spacing=self.spacing,
        )


def end_to_end(parts: Sequence[Document]) -> Document:
    """The inverse of `Document.within`."""
    offsets = accumulate((len(part.text) for part in parts), initial=0)
    firsts = list(accumulate((len(part.spans) for part in parts), initial=0))
    placed = list(zip(parts, offsets, firsts, strict=False))
    spans = np.empty((firsts[-1], 2), np.int64)
    for part, offset, first in placed:
        np.add(part.spans, offset, out=spans[first : first + len(part.spans)])
    return Document(
        "".join(part.text for part in parts),
        spans,
        np.concatenate([part.sentence_ends + first for part, _, first in placed]),
        {first + at: words for part, _, first in placed for at, words in part.multiwords.items()},
    )


def match_spans(pattern: Any, text: str) -> Offsets:
    """The spans of all matches of a compiled `re` or `regex` pattern."""
    return np.array([match.span() for match in pattern.finditer(text)], np.int64).reshape(-1, 2)


def run_on(documents: Iterable[Document]) -> Document:
    """Joins documents into the text that training and scoring use.

    A blank line ends each paragraph and all other whitespace is one space, so a corpus that puts
    each sentence on its own line does not give its sentence ends away.
    """
    sentences: list[list[Token]] = []
    spacing: Spacing = "given"
    for document in documents:
        spacing = spacing if document.spacing == "given" else document.spacing
        marked = document.paragraph_ends
        if marked is None:
            marked = np.flatnonzero(document.gaps == Gap.BLANK_LINE) + 1
        paragraph_ends = {*marked.tolist(), len(document.spans)}
        for end, given in zip(document.sentence_ends, document.by_sentence(), strict=True):
            sentence = [
                token if token.after in ("", " ") else token._replace(after=" ") for token in given
            ]
            if end in paragraph_ends:
                sentence[-1] = sentence[-1]._replace(after="\n\n")
            sentences.append(sentence)
    return replace(Document.from_sentences(sentences), spacing=spacing)


def even_sample(corpus: Document, most_tokens: int) -> Document:
    """Runs of sentences from all over it, with about this many tokens in all."""
    if len(corpus.spans) <= most_tokens:
        return corpus
    count = len(corpus.sentence_ends)
    length = max(count * most_tokens // len(corpus.spans) // SAMPLE_RUNS, 1)
    starts = sorted({run * count // SAMPLE_RUNS for run in range(SAMPLE_RUNS)})
    return run_on(corpus.part(start, start + length) for start in starts)
