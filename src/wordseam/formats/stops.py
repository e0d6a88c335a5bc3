"""Guesses the sentence ends of a corpus that marks none."""

from collections.abc import Iterator, Sequence

import regex

from wordseam.document import Token

LEANS_LEFT = regex.compile(r"[\p{Terminal_Punctuation}\p{Pe}\p{Pf}%…]+|['’]\p{L}{1,2}")
STOPS = regex.compile(r"\p{Sentence_Terminal}+")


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
