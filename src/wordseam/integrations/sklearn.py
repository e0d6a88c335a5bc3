"""Options for scikit-learn's text vectorizers."""

from dataclasses import dataclass
from typing import Any

from wordseam.catalogue import GENERAL
from wordseam.files import StrPath
from wordseam.tokenizer import Tokenizer, as_tokenizer


@dataclass(frozen=True)
class Splitter:
    tokenizer: Tokenizer
    words: bool
    lowercase: bool

    def __call__(self, text: str) -> list[str]:
        pieces = self.tokenizer.words(text) if self.words else self.tokenizer.tokenize(text)
        return [*map(str.lower, pieces)] if self.lowercase else pieces


def vectorizer_options(
    model: StrPath | Tokenizer = GENERAL, *, words: bool = True, lowercase: bool = True
) -> dict[str, Any]:
    """Lower-cases after tokenizing. A vectorizer would do it first, and hide the case."""
    splitter = Splitter(as_tokenizer(model), words, lowercase)
    return {"tokenizer": splitter, "token_pattern": None, "lowercase": False}
