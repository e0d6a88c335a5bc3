"""A spaCy tokenizer, registered as `wordseam.Tokenizer.v1`."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from wordseam.catalogue import GENERAL
from wordseam.errors import require
from wordseam.model import unpack_model
from wordseam.segmenter import Newline
from wordseam.tokenizer import Tokenizer, load

spacy = require("spacy", extra="spacy")


class SpacyTokenizer:
    """Its tokens are words where those spell their token, as `do` and `n't` do."""

    def __init__(
        self, vocab: Any, open_tokenizer: Callable[[], Tokenizer], newline: Newline, sentences: bool
    ) -> None:
        self.vocab, self.newline, self.sentences = vocab, newline, sentences
        self.open_tokenizer = open_tokenizer

    @cached_property
    def tokenizer(self) -> Tokenizer:
        """Opened late, since a saved pipeline brings its model, and the first file may be gone."""
        return self.open_tokenizer()

    def __call__(self, text: str) -> Any:
        document = self.tokenizer(text)
        # The first sentence starts with the text, leading whitespace included.
        firsts = set(document.sentence_spans[1:, 0].tolist())
        words: list[str] = []
        spaces: list[bool] = []
        starts: list[bool] = []
        done = 0
        for start, end in [*document.word_spans.tolist(), (len(text), len(text))]:
            if start < done:
                continue
            # spaCy keeps one space with a token, and other whitespace as a token of its own.
            if words and text[done:start].startswith(" "):
                spaces[-1], done = True, done + 1
            for piece, is_first in ((text[done:start], False), (text[start:end], start in firsts)):
                if piece:
                    starts.append(not words or is_first)
                    words.append(piece)
                    spaces.append(False)
            done = end
        return spacy.tokens.Doc(
            self.vocab, words, spaces, sent_starts=starts if self.sentences else None
        )

    def pipe(self, texts: Iterable[str], **options: Any) -> Iterator[Any]:
        return map(self, texts)

    def to_bytes(self, **options: Any) -> bytes:
        return self.tokenizer.model.to_bytes()

    def from_bytes(self, data: bytes, **options: Any) -> "SpacyTokenizer":
        model = unpack_model(io.BytesIO(data), "the pipeline's tokenizer")
        self.tokenizer = Tokenizer(model, self.newline)
        return self

    def to_disk(self, path: Path, **options: Any) -> None:
        self.tokenizer.save(path)

    def from_disk(self, path: Path, **options: Any) -> "SpacyTokenizer":
        return self.from_bytes(Path(path).read_bytes())


def create_tokenizer(
    model: str = "",
    commercial: bool = False,
    newline: Newline = "auto",
    sentences: bool = True,
    abbreviations: Sequence[str] = (),
    protect: Sequence[str] = (),
    patterns: Sequence[str] = (),
) -> Callable[[Any], SpacyTokenizer]:
    """With no `model`, that of the pipeline's language."""
    opener = partial(
        load,
        commercial=commercial,
        newline=newline,
        abbreviations=abbreviations,
        protect=protect,
        patterns=patterns,
    )

    def create(nlp: Any) -> SpacyTokenizer:
        name = model or (GENERAL if nlp.lang == "xx" else nlp.lang)
        return SpacyTokenizer(nlp.vocab, partial(opener, name), newline, sentences)

    return create


spacy.registry.tokenizers.register("wordseam.Tokenizer.v1", func=create_tokenizer)
