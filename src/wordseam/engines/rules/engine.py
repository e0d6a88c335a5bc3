"""Runs a rule baseline."""

from collections.abc import Mapping
from typing import Any

import regex

from wordseam.document import WHITESPACE, Offsets, match_spans
from wordseam.engines.fixed import TokensOnly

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


class RuleEngine(TokensOnly):
    def __init__(self, rule: str) -> None:
        self.pattern = regex.compile(PATTERNS[rule])

    def spans(self, text: str) -> Offsets:
        return match_spans(self.pattern, text)


def load(parts: Mapping[str, Any]) -> RuleEngine:
    return RuleEngine(parts["rule"])
