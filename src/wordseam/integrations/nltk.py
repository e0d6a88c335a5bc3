"""NLTK's `TokenizerI`."""

from collections.abc import Iterator

from wordseam.batches import Unit, check_unit
from wordseam.catalogue import GENERAL
from wordseam.errors import require
from wordseam.files import StrPath
from wordseam.tokenizer import Tokenizer, as_tokenizer

TokenizerI = require("nltk.tokenize.api", extra="nltk").TokenizerI


class NltkTokenizer(TokenizerI):  # type: ignore[misc,valid-type]
    """Gives slices of the text, so `words` are split only where they spell their token."""

    def __init__(self, model: StrPath | Tokenizer = GENERAL, unit: Unit = "tokens") -> None:
        check_unit(unit)
        self.tokenizer, self.unit = as_tokenizer(model), unit

    def tokenize(self, s: str) -> list[str]:
        if self.unit == "tokens":
            return self.tokenizer.tokenize(s)
        return [s[start:end] for start, end in self.span_tokenize(s)]

    def span_tokenize(self, s: str) -> Iterator[tuple[int, int]]:
        if self.unit == "words":
            spans = self.tokenizer(s).word_spans
        elif self.unit == "tokens":
            spans = self.tokenizer.spans(s)
        else:
            spans = self.tokenizer.sentence_spans(s)
        return iter(dict.fromkeys(map(tuple, spans.tolist())))
