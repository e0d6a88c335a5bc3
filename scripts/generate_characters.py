"""Writes `characters.npz` from the Unicode data in the `regex` and `unicodedata2` packages.

Models depend on the table: a change to an assigned character changes what they see.
Run it in a development install, with `unicodedata2` added, and give it the path of the Unicode
Consortium's `Unihan_Variants.txt` (version 15.0; Debian has it in `unicode-data`).
"""

import string
import sys
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import regex
import unicodedata2 as unicodedata

from wordseam.files import read_lines
from wordseam.kernel import characters as c

EVERYTHING = "".join(map(chr, range(0x110000)))
CLASSES = [  # The first that matches wins.
    (r"\p{Nd}", c.DIGIT),
    (r"[\p{Han}&&[\p{L}\p{Nl}]]", c.HAN),
    (r"[\p{Hiragana}&&\p{L}]", c.HIRAGANA),
    (r"[\p{Script_Extensions=Katakana}&&\p{L}]", c.KATAKANA),
    (r"[\p{Lu}\p{Lt}]", c.UPPER),
    (r"[\p{Ll}[\p{Lm}&&\p{Block=Spacing_Modifier_Letters}]]", c.LOWER),
    (r"[\p{L}\p{Nl}\p{Co}\p{GCB=Prepend}]", c.CASELESS),
    (r'"', c.QUOTE),
    (r"\.", c.PERIOD),
    (r"[?؟]", c.QUESTION),
    (r"!", c.EXCLAMATION),
    (r"[…⋯]", c.ELLIPSIS),
    (r"\p{Sentence_Terminal}", c.TERMINAL),
    (r"\p{Ps}", c.OPENER),
    (r"\p{Pe}", c.CLOSER),
    (r"\p{Sc}", c.CURRENCY),
    *((regex.escape(mark), c.FIRST_MARK + at) for at, mark in enumerate(string.punctuation)),
    (r"\p{Pd}", c.DASH),
    (r"\p{Terminal_Punctuation}", c.PAUSE),
    (r"[\p{Extended_Pictographic}\p{Regional_Indicator}]", c.EMOJI),
    (r"\p{P}", c.PUNCTUATION),
    (r"\p{Cc}", c.CONTROL),
]
BONDS = [  # (bond, who offers it, who accepts it), after UAX #29
    (c.HANGUL_BOND, r"\p{GCB=L}", r"[\p{GCB=L}\p{GCB=LV}\p{GCB=LVT}]"),
    (c.CONJUNCT_BOND, r"\p{InCB=Linker}", r"\p{InCB=Consonant}"),
    (c.EMOJI_BOND, r"\p{GCB=ZWJ}", r"\p{Extended_Pictographic}"),
    (c.FLAG_BOND, r"\p{Regional_Indicator}", r"\p{Regional_Indicator}"),
    (c.ANY_BOND, r"\p{GCB=Prepend}", r"(?!)"),
]
FORMAT_CONTROL = r"[\p{Cf}&&\p{GCB=Control}]"
COMBINING = (
    rf"[\p{{GCB=Extend}}\p{{GCB=ZWJ}}\p{{GCB=SpacingMark}}\p{{GCB=V}}\p{{GCB=T}}{FORMAT_CONTROL}]"
)
# Hebrew cantillation marks record the chant, not the word.
INVISIBLE = rf"[{FORMAT_CONTROL}\p{{Variation_Selector}}\u0591-\u05af\u05bd]"
SAME_SYMBOL = {
    **dict.fromkeys("‘’‚‛´′׳", "'"),
    **dict.fromkeys("“”„‟«»‹›「」『』״", '"'),
    **dict.fromkeys("‐‑־", "-"),
    "،": ",",
    "ς": "σ",
    "\u0326": "\u0327",  # Romanian's comma below is often typed as a cedilla.
}


@cache
def having(pattern: str) -> frozenset[str]:
    return frozenset(regex.findall(pattern, EVERYTHING, flags=regex.V1))


def codes(pattern: str) -> list[int]:
    return [ord(character) for character in having(pattern)]


@cache
def simplified_han() -> dict[str, str]:
    """With this folding, one model and one word list serve both Chinese scripts."""
    rows = [line.split() for line in read_lines(sys.argv[1]) if "\tkSimplifiedVariant" in line]
    simple = {
        chr(int(code[2:], 16)): chr(int(variants[0][2:], 16))
        for code, _, *variants in rows
        if code != "#" and code not in variants
    }
    return {character: simple.get(variant, variant) for character, variant in simple.items()}


def plain_form(character: str) -> str:
    if unicodedata.decomposition(character).startswith("<wide>"):
        character = unicodedata.normalize("NFKC", character)[0]
    return SAME_SYMBOL.get(character, character)


def symbol(part: str) -> int:
    """The symbol of one character of a canonical decomposition."""
    if part in having(INVISIBLE):
        return 0
    if part in having(COMBINING):
        return zlib.crc32(plain_form(part).encode()) | 1 << 24
    part = simplified_han().get(part, part)
    return ord("0" if part in having(r"\p{Nd}") else plain_form(plain_form(part).lower()[0]))


def style(character: str) -> int:
    if plain_form(character) == character:
        return 0
    if character in having(r"[\p{Pi}\p{Ps}]"):
        return c.OPENING_STYLE
    return c.CLOSING_STYLE if character in having(r"[\p{Pf}\p{Pe}]") else c.WIDE_STYLE


def scripts(classes: np.ndarray) -> np.ndarray:
    """Numbers each script in the order of its first letter."""
    numbers = np.where(classes == c.DIGIT, 1, 0)
    letters = (classes >= c.LOWER) & (classes < c.DIGIT)
    names = regex._regex_core.PROPERTIES["SCRIPT"][1]
    members = {tuple(sorted(codes(rf"\p{{Script={name}}}"))) for name in names}
    groups = [[code for code in group if letters[code]] for group in members]
    for number, group in enumerate(sorted(filter(None, groups)), 2):
        numbers[group] = number
    # Letters that scripts share, such as the apostrophe ʼ and mathematical italics.
    numbers[letters & np.isin(np.arange(len(classes)), codes(r"\p{Script=Common}"))] = numbers[97]
    numbers[ord("ـ")] = numbers[ord("ب")]
    numbers[classes == c.KATAKANA] = numbers[ord("ア")]
    return numbers


def build() -> tuple[np.ndarray, np.ndarray]:
    """Each code point's traits and symbol."""
    decomposed = [unicodedata.normalize("NFD", character) for character in EVERYTHING]
    plain = [ord(plain_form(parts[0])) for parts in decomposed]
    classes = np.full(len(EVERYTHING), c.SYMBOL)
    for pattern, value in reversed(CLASSES):
        classes[codes(pattern)] = value
    classes[codes(COMBINING)] = c.SYMBOL
    traits = classes | scripts(classes) << 8
    traits[codes(r"(?i)[aeiouyıæøœαεηιουωаеиіоуыэюяєъ]")] |= c.VOWEL
    traits[codes(r"[.:@]")] |= c.ADDRESS_SIGN
    traits = traits[plain] | [style(parts[0]) for parts in decomposed]
    for bond, offers, accepts in BONDS:
        traits[codes(offers)] |= bond << c.OFFERS_SHIFT
        traits[codes(accepts)] |= bond << c.ACCEPTS_SHIFT
    traits[codes(COMBINING)] |= c.COMBINING
    symbols = np.array([sum(map(symbol, parts)) for parts in decomposed])
    for code, character in enumerate(EVERYTHING):
        if character.isspace() or character in "\u200b\ufeff":
            barrier = unicodedata.category(character) not in ("Zs", "Cf")
            traits[code] = c.SPACE | c.BLANK | (c.BARRIER if barrier else 0)
            symbols[code] = ord(" ")
    return traits, symbols


def main() -> None:
    traits, symbols = build()
    shifts = symbols - np.arange(len(symbols))
    entries = np.stack([traits, shifts], axis=1).astype(np.uint32).reshape(-1, 2 << c.PAGE_BITS)
    _, firsts, inverse = np.unique(entries, axis=0, return_index=True, return_inverse=True)
    distinct, pages = entries[np.sort(firsts)], np.argsort(np.argsort(firsts))[inverse]
    np.savez_compressed(
        Path(c.__file__).parents[1] / "characters.npz",
        pages=pages.astype(np.uint16),
        traits=distinct.reshape(-1, 2)[:, 0],
        shifts=distinct.reshape(-1, 2)[:, 1],
    )


if __name__ == "__main__":
    main()
