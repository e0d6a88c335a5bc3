"""The word stage works on folded tokens, then gives its words the token's own letters back."""

import unicodedata

import cython

if not cython.compiled:
    from wordseam.kernel.characters import BLANK, CLASS, DIGIT, symbol_of, traits_of
    from wordseam.kernel.types import Int


class Folding(dict[int, str]):
    """For `str.translate`: decomposed, in lower case, with one style of quote and of space."""

    def __missing__(self, code: int) -> str:
        folded = ""
        for part in unicodedata.normalize("NFD", chr(code)):
            symbol, traits = symbol_of(ord(part)), traits_of(ord(part))
            if symbol > 0x10FFFF or traits & CLASS == DIGIT:
                folded += part
            elif symbol:
                folded += " " if traits & BLANK else chr(symbol)
        self[code] = folded
        return folded


FOLDING = Folding()


def fold(token: str) -> str:
    return token.lower() if token.isascii() and token.isalnum() else token.translate(FOLDING)


@cython.cfunc
def respell(token: str, folded: str, words: tuple[str, ...]) -> tuple[str, ...]:
    """Cuts each folded word from the token where it stands there; others follow its case."""
    spelled: list[str] = []
    cursor: Int = 0
    word: str
    for word in words:
        found: Int = folded.find(word, cursor)
        start: Int = offset_in(token, folded, found)
        end: Int = offset_in(token, folded, found + len(word))
        if start >= 0 and end >= 0 and token[start:end].strip():
            cursor = found + len(word)
            spelled.append(token[start:end].strip())
            continue
        word = (word if word.isascii() else unicodedata.normalize("NFC", word)).strip()
        if len(token) > 1 and token.isupper():
            word = word.upper()
        elif not spelled and token[0].isupper():
            word = word.capitalize()
        spelled.append(word)
    return tuple(spelled)


@cython.cfunc
def offset_in(token: str, folded: str, place: Int) -> Int:
    """Where in the token a place in its folded form lies, or -1 if inside a character."""
    if place < 0 or (
        place < len(folded) and ord(folded[place]) > 127 and unicodedata.combining(folded[place])
    ):
        return -1
    found: Int = 0 if place == 0 else -1
    length: Int = 0
    at: Int
    for at in range(len(token) if place else 0):
        length += 1 if 32 < ord(token[at]) < 127 else len(FOLDING[ord(token[at])])
        found = at + 1 if length == place else found
    return found
