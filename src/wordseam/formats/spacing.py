"""Guesses what a corpus leaves unsaid: its whitespace, or its sentence ends.

A model that saw a space after every token would learn nothing but to split at spaces.
"""

from collections.abc import Iterable, Iterator, Sequence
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
STOPS = regex.compile(r"\p{Sentence_Terminal}+")


def is_unspaced(text: str) -> bool:
    """Whether it is mostly in scripts that are written without spaces."""
    sample = text[:: len(text) // 10_000 + 1]
    return 2 * len(IS_UNSPACED.findall(sample)) > sum(map(str.isalpha, sample))


def guess_sentences(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Ends one after a stop and any closing marks, unless lower case follows."""
    sentence: list[Token] = []
    has_stopped = False
    for token in tokens:
        closes = LEANS_LEFT.fullmatch(token.form) or (
            sentence and token.form in "\"'" and not sentence[-1].after
        )
        if has_stopped and not closes:
            if not token.form[0].islower():
                yield sentence
                sentence = []
            has_stopped = False
        sentence.append(token)
        has_stopped |= bool(STOPS.fullmatch(token.form))
    yield sentence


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
