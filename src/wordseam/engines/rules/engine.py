"""Runs a rule baseline."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import regex

from wordseam._kernel import slices
from wordseam.document import WHITESPACE, Gap, Gaps, Multiwords, Offsets

VISIBLE = f"[^{WHITESPACE}]"
LETTER = r"[\p{L}\p{M}\u200c\u200d]"
ALPHANUMERIC = r"[\p{L}\p{M}\p{N}]"
SPLITTING_MARKS = r".!,:;?/()"
PATTERNS = {
    # Frunza (2008), Table 2.
    "whitespace": f"{VISIBLE}+",
    "punctuation": f"[^{WHITESPACE}{SPLITTING_MARKS}]+|{VISIBLE}",
    "non-alphanumeric": f"{ALPHANUMERIC}+|{VISIBLE}",
    # Moreau and Vogel (2018).
    "generic": "|".join(
        (
            rf"(?:https?://|www\.){VISIBLE}{{0,2000}}[\w/]",
            r"\w[\w.+-]{0,63}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+)++",
            r"\p{N}++(?:[.,]\p{N}++)*+",
            f"{LETTER}+",
            rf"[^{WHITESPACE}\p{{L}}\p{{M}}\p{{N}}]+",
        )
    ),
}
STOP = regex.compile(r"\p{Sentence_Terminal}[\p{Pe}\p{Pf}\"']{0,3}\Z")


class FixedSentences:
    """For engines that learn tokens only: a stop ends a sentence unless lower case follows."""

    reach = 5

    def sentence_ends(self, text: str, spans: Offsets, gaps: Gaps) -> Offsets:
        is_end = gaps == Gap.BLANK_LINE
        for token in np.flatnonzero((gaps == Gap.SPACE) | (gaps == Gap.LINE_BREAK)).tolist():
            end = int(spans[token, 1])
            if not text[end - 1].isalnum() and not text[spans[token + 1, 0]].islower():
                is_end[token] = bool(STOP.search(text[max(end - 4, 0) : end]))
        return np.flatnonzero(is_end) + 1

    def multiwords(self, tokens: list[str], gaps: Gaps) -> Multiwords:
        return {}


class RuleEngine(FixedSentences):
    def __init__(self, rule: str) -> None:
        self.pattern = regex.compile(PATTERNS[rule])

    def tokens(self, text: str) -> list[str]:
        return slices(text, self.spans(text))

    def spans(self, text: str) -> Offsets:
        found = [match.span() for match in self.pattern.finditer(text)]
        return np.array(found, np.int64).reshape(-1, 2)


def load(parts: Mapping[str, Any]) -> RuleEngine:
    return RuleEngine(parts["rule"])
