"""The sentence stage of engines that decide tokens only."""

import numpy as np
import regex

from wordseam._kernel import gap_kinds
from wordseam.document import Gap, Offsets
from wordseam.engines import Engine
from wordseam.scripts import WIDE_STOPS

STOP = regex.compile(r"\p{Sentence_Terminal}[\p{Pe}\p{Pf}\"']{0,3}\Z")
CLOSING = regex.compile(r"[\p{Pe}\p{Pf}\p{Terminal_Punctuation}]")


class TokensOnly(Engine):
    """A stop and a space end a sentence unless lower case follows, and each token is one word."""

    reach = 10

    def sentence_ends(self, text: str, spans: Offsets, line_break: Gap) -> Offsets:
        is_end = gap_kinds(text, spans, line_break) == Gap.BLANK_LINE
        pairs = zip(spans[:, 1].tolist(), spans[1:, 0].tolist(), strict=False)
        for token, (end, following) in enumerate(pairs):
            if not text[end - 1].isalnum() and (stop := STOP.search(text[max(end - 4, 0) : end])):
                is_apart = end < following or stop[0].startswith(WIDE_STOPS)
                goes_on = text[following].islower() or CLOSING.match(text[following])
                is_end[token] |= is_apart and not goes_on
        return np.flatnonzero(is_end) + 1
