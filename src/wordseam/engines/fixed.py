"""The sentence and word stages of engines that decide tokens only."""

import numpy as np
import regex

from wordseam._kernel import slices
from wordseam.document import Gap, Gaps, Multiwords, Offsets

STOP = regex.compile(r"\p{Sentence_Terminal}[\p{Pe}\p{Pf}\"']{0,3}\Z")
WIDE_STOPS = ("。", "！", "？")
CLOSING = regex.compile(r"[\p{Pe}\p{Pf}\p{Terminal_Punctuation}]")


class TokensOnly:
    """A stop and a space end a sentence unless lower case follows, and each token is one word."""

    reach = 10

    def spans(self, text: str) -> Offsets:
        raise NotImplementedError

    def tokens(self, text: str) -> list[str]:
        return slices(text, self.spans(text))

    def sentence_ends(self, text: str, spans: Offsets, gaps: Gaps) -> Offsets:
        is_end = gaps == Gap.BLANK_LINE
        pairs = zip(spans[:, 1].tolist(), spans[1:, 0].tolist(), strict=False)
        for token, (end, following) in enumerate(pairs):
            if not text[end - 1].isalnum() and (stop := STOP.search(text[max(end - 4, 0) : end])):
                is_apart = end < following or stop[0].startswith(WIDE_STOPS)
                goes_on = text[following].islower() or CLOSING.match(text[following])
                is_end[token] |= is_apart and not goes_on
        return np.flatnonzero(is_end) + 1

    def multiwords(self, tokens: list[str], gaps: Gaps) -> Multiwords:
        return {}
