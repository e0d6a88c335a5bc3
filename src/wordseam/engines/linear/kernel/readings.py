"""The multiword tokens that a corpus has, and the choice among a token's readings."""

from collections.abc import Mapping, Sequence
from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.letters import (
        Folder,
        Letters,
        case_in,
        hash_name,
        letter_keys,
    )
    from wordseam.engines.linear.kernel.scorer import Scorer, in_a_row
    from wordseam.kernel.buffers import flat, zeros
    from wordseam.kernel.hashing import Table
    from wordseam.kernel.spans import LINE_BREAK, Spans
    from wordseam.kernel.types import I32s, Int, U32s

Reading = tuple[str, ...]

READING_ATOMS = in_a_row(
    (
        *("reading", "split", "case"),
        *(
            f"{place}.{name}"
            for place in ("-2", "-1", "+1", "+2")
            for name in ("word", "prefix1", "prefix3", "suffix1", "suffix2", "suffix3", "case")
        ),
    )
)


@cython.final
@cython.cclass
class Readings:
    """Numbers each token's readings, commonest first. The empty one leaves the token whole."""

    listed: list[Reading]
    names: U32s
    sizes: I32s
    is_last: I32s
    """Whether the next reading belongs to another token."""
    words: Table
    """For a folded word: its rating, plus 16 times 1 more than its first reading's number."""

    def __init__(
        self, by_token: Mapping[str, Sequence[Sequence[str]]], lines: str, ratings: Any
    ) -> None:
        tokens = [token for token, options in by_token.items() if options and "\n" not in token]
        self.listed = [tuple(reading) for token in tokens for reading in by_token[token]]
        counts = np.array([len(by_token[token]) for token in tokens], np.int64)
        names = [
            hash_name(" ".join((token, *reading))) if len(by_token[token]) > 1 else 0
            for token in tokens
            for reading in by_token[token]
        ]
        self.names = flat(names, np.uint32)
        self.sizes = flat([*map(len, self.listed)], np.int32)
        is_last = np.zeros(len(self.listed), np.int32)
        is_last[counts.cumsum() - 1] = True
        self.is_last = flat(is_last, np.int32)
        self.words = Table(
            letter_keys(lines + "".join([token + "\n" for token in tokens])),
            np.append(np.asarray(ratings, np.int64) & 15, (counts.cumsum() - counts + 1) << 4),
        )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def first_of(self, entry: Int) -> Int:
        """The first reading of the word with this entry, or -1."""
        return (entry >> 4) - 1 if entry >> 4 <= self.sizes.shape[0] else -1


@cython.final
@cython.cclass
class Chooser:
    """Works on whatever tokens `spans` holds, so each thread needs its own."""

    spans: Spans
    readings: Readings
    scorer: Scorer
    folder: Folder
    neighbour: Letters
    atoms: U32s

    def __init__(self, spans: Spans, readings: Readings, scorer: Scorer) -> None:
        self.spans, self.readings, self.scorer = spans, readings, scorer
        self.folder, self.neighbour = Folder(), Letters()
        self.atoms = zeros(len(READING_ATOMS), np.uint32)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def choose(self, token: Int, first: Int) -> Int:
        if self.readings.is_last[first]:
            return first
        self.describe_context(token)
        winner: Int = first
        top: Int = self.score(first)
        score: Int
        reading: Int = first
        while not self.readings.is_last[reading]:
            reading += 1
            score = self.score(reading)
            if score > top:
                winner, top = reading, score
        return winner

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def score(self, reading: Int) -> Int:
        self.atoms[0] = self.readings.names[reading]
        self.atoms[1] = 1 + self.readings.sizes[reading]
        return self.scorer.score(self.atoms, 0)

    def features(self, token: Int, folded: str) -> Any:
        """The slots of each of the token's readings."""
        reading: Int = self.readings.first_of(
            self.readings.words.get(letter_keys(folded + "\n")[0])
        )
        if not (0 <= token < self.spans.count and reading >= 0):
            raise ValueError("the token has no readings")
        self.describe_context(token)
        rows: list[Any] = []
        while not (rows and self.readings.is_last[reading - 1]):
            self.score(reading)
            rows.append(self.scorer.slots(self.atoms))
            reading += 1
        return rows

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def describe_context(self, token: Int) -> cython.void:
        """Looks two tokens each way, but not past a line break."""
        self.atoms[2] = case_in(self.spans.text, self.spans.start(token), self.spans.end(token))
        place: Int
        gap: Int
        for place in range(4):
            other: Int = token + place - 2 + (place >= 2)
            start: Int = 0
            end: Int = 0
            if 0 <= other < self.spans.count:
                start, end = self.spans.start(other), self.spans.end(other)
                for gap in range(min(token, other), max(token, other)):
                    end = end if self.spans.gap(gap) < LINE_BREAK else start
            self.folder.fold_into(self.neighbour, self.spans.text, start, end)
            size: Int = self.neighbour.size
            first: Int = 3 + 7 * place
            self.atoms[first] = self.neighbour.hash_part(0, size)
            self.atoms[first + 1] = self.neighbour.hash_part(0, 1)
            self.atoms[first + 2] = self.neighbour.hash_part(0, 3)
            self.atoms[first + 3] = self.neighbour.hash_part(size - 1, size)
            self.atoms[first + 4] = self.neighbour.hash_part(size - 2, size)
            self.atoms[first + 5] = self.neighbour.hash_part(size - 3, size)
            self.atoms[first + 6] = case_in(self.spans.text, start, end)
