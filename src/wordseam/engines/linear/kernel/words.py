"""The word stage: expands multiword tokens, from a table or else by their affixes."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.affixes import MOST_AFFIXES, Peeler, peel
    from wordseam.engines.linear.kernel.scorer import Scorer
    from wordseam.engines.linear.kernel.spelling import fold, hash_part, respell
    from wordseam.kernel.buffers import flat, zeros
    from wordseam.kernel.types import U32, Int, U8s, U32s

Reading = tuple[str, ...]

READING_ATOMS = (
    *("reading", "split", "case"),
    *(
        f"{place}.{name}"
        for place in ("-2", "-1", "+1", "+2")
        for name in ("word", "prefix1", "prefix3", "suffix1", "suffix2", "suffix3", "case")
    ),
)
LONGEST_MULTIWORD = cython.declare(cython.const[Int], 64)
TOKENS_REMEMBERED = cython.declare(cython.const[Int], 1 << 16)


def case_of(token: str) -> int:
    return 1 + token[:1].isupper() + token.isupper() + 3 * (not token[:1].isalpha())


@cython.final
@cython.cclass
class WordSplitter:
    """Each thread needs its own."""

    readings: dict[str, list[Reading]]
    """By folded token, commonest first. The empty reading leaves the token whole."""
    whole: set[str]
    peeler: Peeler
    scorer: Scorer
    atoms: U32s
    remembered: dict[str, list[Reading]]

    def __init__(
        self, readings: dict[str, list[Reading]], whole: set[str], peeler: Peeler, scorer: Scorer
    ) -> None:
        self.readings = readings
        self.whole = whole
        self.peeler = peeler
        self.scorer = scorer
        self.atoms = zeros(len(READING_ATOMS), np.uint32)
        self.remembered = {}

    def multiwords(self, tokens: list[str], gap_kinds: Any) -> dict[int, Reading]:
        gaps: U8s = flat(np.reshape(gap_kinds, len(tokens)), np.uint8)
        found = {}
        at: Int
        for at in range(len(tokens)):
            token: str = tokens[at]
            options = self.remembered.get(token)
            if options is None:
                options = self.options(token)
            if len(options) > 1:
                options = [self.choose(tokens, gaps, at, options)]
            if options and options[0]:
                found[at] = options[0]
        return found

    def row(self, tokens: list[str], gaps: Any, at: int, reading: Reading) -> Any:
        """For training, the atoms that `choose` scores."""
        self.describe_context(tokens, flat(np.reshape(gaps, len(tokens)), np.uint8), at)
        self.describe_reading(fold(tokens[at]), reading)
        return np.array(self.atoms)

    @cython.cfunc
    def options(self, token: str) -> list[Reading]:
        """The token's possible readings, in its own letters."""
        folded: str = fold(token)
        if len(folded) > LONGEST_MULTIWORD:
            return []
        readings = self.readings.get(folded)
        if readings is None and folded not in self.whole:
            readings = [self.split(folded, case_of(token))]
        options = [reading and respell(token, reading) for reading in readings or ()]
        if len(self.remembered) == TOKENS_REMEMBERED:
            self.remembered.clear()
        self.remembered[token] = options
        return options

    @cython.cfunc
    def split(self, word: str, case: int) -> Reading:
        before: Reading = ()
        after: Reading = ()
        for is_suffix in (False, True):
            previous = ""
            for _ in range(MOST_AFFIXES):
                if word in self.readings and self.readings[word][0]:
                    return before + self.readings[word][0] + after
                affix = self.peeler.best(word, is_suffix, previous, case)
                if affix is None or not peel(word, affix).strip():
                    break
                word, previous = peel(word, affix), affix[1]
                if is_suffix:
                    after = affix[2] + after
                else:
                    before += affix[2]
        return (*before, word, *after) if before or after else ()

    @cython.cfunc
    def choose(self, tokens: list[str], gaps: U8s, at: Int, options: list[Reading]) -> Reading:
        folded: str = fold(tokens[at])
        self.describe_context(tokens, gaps, at)
        scores = []
        for reading in self.readings[folded]:
            self.describe_reading(folded, reading)
            scores.append(self.scorer.score(self.atoms))
        return options[scores.index(max(scores))]

    @cython.cfunc
    def describe_reading(self, folded: str, reading: Reading) -> None:
        name: str = " ".join((folded, *reading))
        self.atoms[0] = hash_part(name, 0, len(name))
        self.atoms[1] = 1 + len(reading)

    @cython.cfunc
    def describe_context(self, tokens: list[str], gaps: U8s, at: Int) -> None:
        """Looks two tokens each way, but not past a line break."""
        self.atoms[2] = case_of(tokens[at])
        first: Int = 3
        step: Int
        other: Int
        gap: Int
        for step in (-2, -1, 1, 2):
            other = at + step
            neighbour: str = ""
            if 0 <= other < len(tokens):
                neighbour = tokens[other]
                for gap in range(min(at, other), max(at, other)):
                    neighbour = neighbour if gaps[gap] < 2 else ""
            word: str = fold(neighbour)
            size: Int = len(word)
            self.atoms[first] = hash_part(word, 0, size)
            self.atoms[first + 1] = hash_part(word, 0, 1)
            self.atoms[first + 2] = hash_part(word, 0, 3)
            self.atoms[first + 3] = hash_part(word, size - 1, size)
            self.atoms[first + 4] = hash_part(word, size - 2, size)
            self.atoms[first + 5] = hash_part(word, size - 3, size)
            self.atoms[first + 6] = cython.cast(U32, case_of(neighbour))
            first += 7
