"""The word stage works on folded tokens, then gives its words the token's own letters back."""

import unicodedata
from itertools import accumulate

import cython

if not cython.compiled:
    from wordseam.kernel.characters import BLANK, CLASS, DIGIT, symbol_of, traits_of
    from wordseam.kernel.hashing import mix
    from wordseam.kernel.types import U32, Int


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


def respell(token: str, words: tuple[str, ...]) -> tuple[str, ...]:
    """Cuts each folded word from the token where it stands there; others follow its case."""
    folded = fold(token)
    lengths = accumulate([len(FOLDING[ord(character)]) for character in token], initial=0)
    offsets = {length: offset for offset, length in enumerate(lengths)} | {0: 0}
    offsets = {
        length: offset
        for length, offset in offsets.items()
        if not unicodedata.combining(folded[length : length + 1] or " ")
    }
    spelled: list[str] = []
    cursor = 0
    for word in words:
        start = folded.find(word, cursor)
        if start in offsets and start + len(word) in offsets:
            cursor = start + len(word)
            spelled.append(token[offsets[start] : offsets[cursor]].strip())
            continue
        word = unicodedata.normalize("NFC", word)
        if len(token) > 1 and token.isupper():
            word = word.upper()
        elif not spelled and token[0].isupper():
            word = word.capitalize()
        spelled.append(word)
    return tuple(spelled)


@cython.cfunc
def hash_part(text: str, start: Int, end: Int) -> U32:
    """A non-zero hash of the part of `text[start:end]` that exists."""
    state: U32 = 1
    at: Int
    for at in range(max(start, 0), min(end, len(text))):
        state = mix(state, ord(text[at]))
    return state | 1
