"""The spacing stage: whether a text would have a space between two tokens."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.profiles import PROFILE_ATOMS, PROFILE_WIDTH, Profiles
    from wordseam.engines.linear.kernel.scorer import Scorer, in_a_row
    from wordseam.kernel.buffers import flat, zeros
    from wordseam.kernel.characters import (
        CLASS,
        COMBINING,
        DIGIT,
        SCRIPT,
        STYLE,
        symbol_of,
        traits_of,
    )
    from wordseam.kernel.hashing import Table, mix
    from wordseam.kernel.spans import Spans
    from wordseam.kernel.types import U32, I32s, I64s, Int, U8s, U32s

# `head` and `tail` are a token's first and last class, and `first` its first symbol. A mark's
# `turn` says whether it follows an odd number of its kind, and whether an odd number follow it.
SIDE_NAMES = (*PROFILE_ATOMS, "head", "tail", "script", "first", "turn")
SPACING_ATOMS = in_a_row(
    [f"{place:+}.{name}" for place in (-3, -2, -1, 1, 2, 3) for name in SIDE_NAMES]
)
TOKEN_WIDTH = cython.declare(cython.const[Int], 14)
MARK_KINDS = cython.declare(cython.const[Int], 256)


@cython.final
@cython.cclass
class Spacer:
    """Tokens come in groups, such as sentences, and nothing looks past a group's `ends`."""

    spans: Spans
    ends: I64s
    scorer: Scorer
    profiles: Profiles
    turns: U8s
    atoms: U32s

    def __init__(self, spans: Spans, ends: Any, scorer: Scorer) -> None:
        bounds = np.append(0, ends)
        if np.any(np.diff(bounds) < 0) or bounds.max() != spans.count:
            raise ValueError("the groups must be in order, and hold all the tokens")
        self.spans, self.ends, self.scorer = spans, flat(bounds, np.int64), scorer
        self.profiles = Profiles(spans, Table((), 0))
        self.profiles.forget()
        self.atoms = zeros(len(SPACING_ATOMS), np.uint32)
        self.turns = zeros(spans.count, np.uint8)
        parities: U8s = zeros(MARK_KINDS, np.uint8)
        group: Int
        for group in range(len(self.ends) - 1):
            self.count_turns(self.ends[group], self.ends[group + 1], parities)

    @cython.cfunc
    def count_turns(self, first: Int, last: Int, parities: U8s) -> None:
        """Leaves `parities` all 0, as it found them."""
        token: Int
        kind: Int
        for token in range(first, last):
            kind = self.mark_kind(token)
            self.turns[token] = 1 + parities[kind] if kind else 0
            parities[kind] ^= 1
        for token in range(first, last):
            kind = self.mark_kind(token)
            parities[kind] ^= 1
            self.turns[token] += 2 * parities[kind] if kind else 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def mark_kind(self, token: Int) -> Int:
        """0 unless the token starts and ends with a mark."""
        code: U32 = self.spans.text.code(self.spans.start(token))
        last: U32 = self.spans.text.code(self.spans.end(token) - 1)
        if min(traits_of(code) & CLASS, traits_of(last) & CLASS) <= DIGIT:
            return 0
        return 1 + symbol_of(code) % (MARK_KINDS - 1)

    def joins(self) -> Any:
        """For each token, whether the next touches it."""
        result = np.zeros(self.spans.count, np.uint8)
        touches: U8s = flat(result, np.uint8)
        group: Int
        token: Int
        with cython.nogil:
            for group in range(len(self.ends) - 1):
                for token in range(self.ends[group], self.ends[group + 1] - 1):
                    self.describe(token, group)
                    touches[token] = self.scorer.score(self.atoms, 0) > 0
        return result.view(bool)

    def features(self, tokens: Any) -> Any:
        """The slots of the edges after these tokens."""
        wanted: I64s = flat(np.arange(self.spans.count)[tokens], np.int64)
        groups: I64s = flat(np.searchsorted(self.ends, wanted, side="right") - 1, np.int64)
        result = np.empty((len(wanted), self.scorer.count), np.int32)
        slots: I32s = flat(result, np.int32)
        example: Int
        for example in range(len(wanted)):
            self.describe(wanted[example], groups[example])
            self.scorer.write_slots(self.atoms, 0, slots, example * self.scorer.count)
        return result

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def describe(self, token: Int, group: Int) -> cython.void:
        place: Int
        at: Int
        for place in range(6):
            if self.ends[group] <= token + place - 2 < self.ends[group + 1]:
                self.describe_token(token + place - 2, place * TOKEN_WIDTH)
            else:
                for at in range(TOKEN_WIDTH):
                    self.atoms[place * TOKEN_WIDTH + at] = 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def describe_token(self, token: Int, first: Int) -> cython.void:
        profile: Int = self.profiles.find(token)
        at: Int
        for at in range(PROFILE_WIDTH):
            self.atoms[first + at] = self.profiles.kept[profile + at]
        code: U32 = self.spans.text.code(self.spans.start(token))
        at = self.spans.end(token) - 1
        while traits_of(self.spans.text.code(at)) & COMBINING and at > self.spans.start(token):
            at -= 1
        self.atoms[first + PROFILE_WIDTH] = traits_of(code) & (CLASS | STYLE)
        self.atoms[first + PROFILE_WIDTH + 1] = traits_of(self.spans.text.code(at)) & (
            CLASS | STYLE
        )
        self.atoms[first + PROFILE_WIDTH + 2] = 1 + (traits_of(code) & SCRIPT)
        self.atoms[first + PROFILE_WIDTH + 3] = symbol_of(code)
        self.atoms[first + PROFILE_WIDTH + 4] = self.turns[token]
        if self.turns[token]:  # Marks that fold alike are spaced in different ways.
            self.atoms[first] = mix(self.atoms[first], code)
            for at in range(first + 4, first + PROFILE_WIDTH):
                self.atoms[at] = mix(self.atoms[at], code)
            self.atoms[first + PROFILE_WIDTH + 3] = code
