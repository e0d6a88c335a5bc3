"""Guesses the whitespace of a corpus that gives tokens only.

A model that saw a space after every token would learn nothing but to split at spaces.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import regex

from wordseam.document import WHITESPACE, Document, Token

UNSPACED_SCRIPT = (
    r"[\p{Line_Break=SA}\p{Line_Break=AK}\p{Han}\p{Script_Extensions=Hiragana}"
    r"\p{Script_Extensions=Katakana}\p{Tibetan}\p{Yi}\p{Khmer}\p{East_Asian_Width=F}]"
)
IS_UNSPACED = regex.compile(UNSPACED_SCRIPT)
LEANS_LEFT = regex.compile(r"[\p{Terminal_Punctuation}\p{Pe}\p{Pf}%…]+|['’]\p{L}{1,2}")
LEANS_RIGHT = regex.compile(r"[\p{Ps}\p{Pi}¿¡$£]|\p{L}{1,6}['’]")


def with_rebuilt_spacing(sentences: Iterable[Sequence[str]], name: str = "") -> Document:
    """Leaves no space inside scripts that have none, nor between a word and its punctuation."""
    bare = (
        [form for token in sentence if (form := token.strip(WHITESPACE))] for sentence in sentences
    )
    return replace(Document.from_sentences(map(spaced, bare), name), spacing_rebuilt=True)


def spaced(forms: list[str]) -> list[Token]:
    tokens = []
    in_quotes = False
    for form, following in zip(forms, [*forms[1:], ""], strict=False):
        in_quotes ^= form == '"'
        if following:
            touches = bool(
                IS_UNSPACED.match(form[-1])
                or IS_UNSPACED.match(following)
                or LEANS_RIGHT.fullmatch(form)
                or LEANS_LEFT.fullmatch(following)
                or (in_quotes and '"' in (form, following))
            )
        else:
            touches = form[-1] in "。！？"
        tokens.append(Token(form, "" if touches else " "))
    return tokens
