"""Packs a user's word list for the token stage."""

import zlib
from collections.abc import Sequence

import numpy as np

from wordseam.document import BLANKS
from wordseam.engines.linear._kernel import fold
from wordseam.engines.linear.parameters import WordList
from wordseam.engines.linear.vocabulary import steps
from wordseam.wordlist import Entry


def pack_lexicon(entries: Sequence[Entry], inherited: WordList) -> WordList:
    """Ranks words by where their frequency stands in the list, whatever its unit."""
    if not entries:
        return inherited
    frequencies = np.array([entry.frequency or 0 for entry in entries])
    marks = np.quantile(frequencies, (0.45, 0.7, 0.85, 0.94, 0.98, 0.995))
    ranks = 1 + steps(frequencies, *np.nextafter(marks, np.inf))
    values = dict(zip(inherited.lines.split("\n"), inherited.values.tolist(), strict=False))
    for entry, rank in zip(entries, ranks.tolist(), strict=True):
        tag = zlib.crc32(entry.tag.encode(errors="replace")) & 0xFFF
        values[BLANKS.sub(" ", fold(entry.word)).strip()] = rank | tag << 4
    words = sorted(values.keys() - {""})
    lines = "".join(word + "\n" for word in words)
    return WordList(lines, np.array([values[word] for word in words], np.uint16))
