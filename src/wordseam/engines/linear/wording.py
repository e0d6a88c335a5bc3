"""Names a template in plain words, with the text that it looked at."""

import re
from bisect import bisect_left
from typing import NamedTuple

from wordseam.document import Document

SIDES = {"-": "before", "+": "after", "left": "before", "right": "after"}
ORDINALS = {"1": "", "2": "second ", "3": "third "}
CHARACTERS = {"char": "the text", "class": "the kinds of character in", "script": "the scripts in"}
LEXICONS = {"seen": "corpus word", "listed": "listed word"}
MATCHES = {"end": "that ends here", "start": "that starts here", "span": "that spans the gap"}
NEAREST = {
    "last": "the last word",
    "next": "the next word",
    "last2": "the token before the last word",
    "next2": "the token after the next word",
}
# Each takes the phrase for a token, a word or a side of the gap.
ASPECTS = {
    "word": "{}",
    "shape": "the shape of {}",
    "form": "how {} starts and ends",
    "head": "how {} starts",
    "case": "the case of {}",
    "gap": "the space after {}",
    "size": "the length of {}",
    "sizes": "the lengths of any {}",
    "rank": "the frequency of {}",
    "tag": "the tag of {}",
    "vowel": "whether {} has a vowel",
    "prefix": "the first letters of {}",
    "suffix": "the last letters of {}",
    "count": "how common {} is",
    "opens": "how often {} opens a sentence",
    "closes": "how often {} closes a sentence",
    "abbreviates": "how often {} is an abbreviation",
    "capital": "how often {} has a capital",
    "listed": "whether {} is a listed abbreviation",
}
SINGLES = {
    "bias": "the general tendency",
    "styles": "the style of the quotes",
    "style": "the style of the quotes",
    "scripts": "the scripts",
    "address": "being in an address",
    "repeats": "repeated characters",
    "cut1": "the last decision",
    "cut2": "the last two decisions",
    "since_cut": "the distance from the last cut",
    "before": "the letters before the mark",
    "before_size": "the number of letters before the mark",
    "before_form": "how the letters before the mark start",
    "after": "the letters after the mark",
    "after_form": "the case and length of the letters after the mark",
    "marked_known": "whether the word is known with its mark",
    "gap": "whether there is a space",
    "marks_before": "the marks before",
    "marks_after": "the marks after",
    "stop": "the stop, if any",
    "break": "the line break",
    "beyond_last": "what precedes the last word",
    "beyond_next": "what follows the next word",
    "since_stop": "the distance from the last stop",
    "since_kind": "the last stop",
    "until_stop": "the distance to the next stop",
    "until_kind": "the next stop",
    "opening_word": "the first word since the last stop",
    "opening_shape": "the shape of the first word since the last stop",
    "quotes": "open quotes",
    "brackets": "open brackets",
    "closers_ahead": "closing brackets ahead",
    "capitals": "the share of capitals since the last stop",
    "opens_line": "whether the last word opens its line",
    "line": "the length of the line",
    "line_fit": "whether the next word would have fitted on the line",
    "line_before": "the length of the line before",
    "line_after": "the length of the next line",
    "break_before": "how the line before ends",
    "break_after": "how the next line ends",
    "reading": "this reading",
    "split": "the number of words",
    "case": "its case",
    "side": "the end that it is on",
    "affix": "this affix",
    "previous": "the affix peeled before",
    "stem": "the stem",
    "size": "the length of the stem",
    "stem_rating": "how common the stem is",
    "whole_rating": "how common the whole is",
    "near": "the stem's letters at the cut",
    "far": "the stem's letters at its other end",
    "inner": "a known word that begins at the cut",
    "outer": "a known word at the stem's other end",
}


class Scene(NamedTuple):
    document: Document
    offset: int
    token: int | None = None
    """For a decision about one token, not about the edge after it."""

    def character(self, step: int) -> str:
        text = self.document.text
        before, after = (
            text[max(self.offset - 3, 0) : self.offset],
            text[self.offset : self.offset + 9],
        )
        return (before[::-1] if step < 0 else after.lstrip())[abs(step) - 1 : abs(step)]

    def neighbour(self, step: int) -> str:
        spans = self.document.spans
        token = bisect_left(spans[:, 1], self.offset) + step + (step < 0 and self.token is None)
        return self.document.text[slice(*spans[token])] if 0 <= token < len(spans) else ""

    def nearest_word(self, step: int) -> str:
        found = (self.neighbour(step * distance) for distance in range(1, 6))
        return next((form for form in found if form[:1].isalnum()), "")


def in_words(template: str, scene: Scene) -> str:
    steps: dict[str, list[int]] = {}
    phrases = []
    for atom in template.split():
        if found := re.fullmatch(r"(char|class|script)([-+]\d)", atom):
            steps.setdefault(found[1], []).append(int(found[2]))
        else:
            phrases.append(phrase(atom, scene))
    phrases += [f"{CHARACTERS[kind]} {window(own, scene)!r}" for kind, own in steps.items()]
    return "; ".join(dict.fromkeys(phrases))


def window(steps: list[int], scene: Scene) -> str:
    """The characters at these distances, with a dot for each that is passed over."""
    return "".join(
        "‸" if step == 0 else scene.character(step) if step in steps else "·"
        for step in range(min(*steps, 0), max(*steps, 0) + 1)
    )


def phrase(atom: str, scene: Scene) -> str:
    owner, _, name = atom.rpartition(".")
    stem = name.rstrip("1234")
    if not owner:
        return SINGLES.get(name) or SINGLES[stem.partition("_")[0]]
    if owner in LEXICONS:
        match, _, aspect = stem.partition("_")
        if match == "path":
            return f"the likeliest run of {LEXICONS[owner]}s"
        return ASPECTS[aspect or ("size" if stem == name else "word")].format(
            f"{'' if aspect == 'sizes' else 'the '}{LEXICONS[owner]} {MATCHES[match]}"
        )
    if owner in SIDES:
        extent = "text up to a space" if "chunk" in name else "run of letters or mark"
        extent = f"{name[-1]} runs of letters or marks" if name[-1] in "23" else extent
        aspect = "shape" if "shape" in name else stem if stem in ASPECTS else "word"
        return ASPECTS[aspect].format(f"the {extent} {SIDES[owner]}")
    if owner in NEAREST:
        word = "" if owner[-1] == "2" else scene.nearest_word(-1 if owner == "last" else 1)
        return ASPECTS[stem].format(quoted(NEAREST[owner], word))
    place = f"the {ORDINALS[owner[1]]}token {SIDES[owner[0]]}"
    return ASPECTS[stem].format(quoted(place, scene.neighbour(int(owner))))


def quoted(place: str, text: str) -> str:
    return f"{place} ({text[:30]!r})" if text else place
