"""A folded token that the word stage can read and hash without the GIL."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.spelling import FOLDING
    from wordseam.kernel.buffers import empty, flat, zeros
    from wordseam.kernel.characters import CLASS, KATAKANA, LOWER, UPPER, traits_of
    from wordseam.kernel.hashing import GOLDEN, LOW_64, extend, mix
    from wordseam.kernel.text import Text
    from wordseam.kernel.types import U32, U64, Int, U32s, U64s

LONGEST_MULTIWORD = cython.declare(cython.const[Int], 64)
# Leaves room for the letters that a stem gets back.
MOST_LETTERS = cython.declare(cython.const[Int], 128)
# A character folds to at most four.
FOLDS_KEPT = cython.declare(cython.const[Int], 1 << 14)
FOLD_WIDTH = cython.declare(cython.const[Int], 6)


@cython.final
@cython.cclass
class Letters:
    codes: U32s
    size: Int
    key: U64
    """Of all the codes. A polynomial, so that it can grow at either end."""

    def __init__(self) -> None:
        self.codes = empty(MOST_LETTERS + 4, np.uint32)
        self.size = self.key = 0

    @cython.cfunc
    def take(self, folded: str) -> None:
        self.size = self.key = 0
        at: Int
        for at in range(len(folded)):
            self.append(ord(folded[at]))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def append(self, code: U32) -> cython.void:
        self.codes[self.size] = code
        self.size += self.size < MOST_LETTERS
        self.key = grown(self.key, code)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def hash_part(self, start: Int, end: Int) -> U32:
        """A non-zero hash of the part of `codes[start:end]` that exists."""
        state: U32 = 1
        at: Int
        for at in range(max(start, 0), min(end, self.size)):
            state = mix(state, self.codes[at])
        return state | 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def grown(key: U64, code: U32) -> U64:
    return (key * GOLDEN + code + 1) & LOW_64


@cython.final
@cython.cclass
class Edge:
    """The key of ever more letters, from a word's start or from its end."""

    key: U64
    power: U64
    size: Int

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def restart(self) -> cython.void:
        self.key, self.power, self.size = 0, 1, 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def widen(self, word: Letters, at_end: Int) -> U64:
        """Takes in one more letter, and returns the key for a `Table`."""
        self.size += 1
        if at_end:
            self.key = (self.key + (word.codes[word.size - self.size] + 1) * self.power) & LOW_64
            self.power = (self.power * GOLDEN) & LOW_64
        else:
            self.key = grown(self.key, word.codes[self.size - 1])
        return extend(self.key, 0)


@cython.final
@cython.cclass
class Folder:
    """`fold` without the GIL, by a table of the latest characters. Each thread needs its own."""

    folds: U32s
    """For each slot: the character plus 1, how many it folds to, and those."""

    def __init__(self) -> None:
        self.folds = zeros(FOLDS_KEPT * FOLD_WIDTH, np.uint32)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def fold_into(self, word: Letters, text: Text, start: Int, end: Int) -> cython.void:
        size: Int = 0
        key: U64 = 0
        code: U32
        slot: Int
        at: Int
        part: Int
        for at in range(start, end):
            code = text.code(at)
            slot = (code & (FOLDS_KEPT - 1)) * FOLD_WIDTH
            if self.folds[slot] != code + 1:
                self.learn_with_gil(code, slot)
            for part in range(slot + 2, slot + 2 + self.folds[slot + 1]):
                word.codes[size] = self.folds[part]
                key = grown(key, self.folds[part])
                size += 1
            if size > LONGEST_MULTIWORD:
                break
        word.size, word.key = size, key

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def learn_with_gil(self, code: U32, slot: Int) -> cython.void:
        with cython.gil:
            self.learn(code, slot)

    @cython.cfunc
    def learn(self, code: U32, slot: Int) -> None:
        folded: str = FOLDING[code][: FOLD_WIDTH - 2]
        self.folds[slot], self.folds[slot + 1] = code + 1, len(folded)
        at: Int
        for at in range(len(folded)):
            self.folds[slot + 2 + at] = ord(folded[at])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def case_in(text: Text, start: Int, end: Int) -> U32:
    """1 in lower case, 2 with a capital, 3 in capitals; 3 more if it starts with no letter."""
    first: U32 = traits_of(text.code(start)) & CLASS if start < end else 0
    classes: U64 = 0
    at: Int
    for at in range(start, min(end, start + LONGEST_MULTIWORD)):
        classes |= cython.cast(U64, 1) << (traits_of(text.code(at)) & CLASS)
    is_capitals: U32 = classes & (1 << UPPER | 1 << LOWER) == 1 << UPPER
    return 1 + (first == UPPER) + is_capitals + 3 * (not LOWER <= first <= KATAKANA)


def case_of(token: str) -> int:
    text: Text = Text()
    text.point_at(token)
    return case_in(text, 0, text.length)


def letter_keys(lines: str) -> Any:
    """The `Table` key of each line's folded word."""
    result = np.zeros(lines.count("\n"), np.uint64)
    keys: U64s = flat(result, np.uint64)
    key: U64 = 0
    word: Int = 0
    at: Int
    for at in range(len(lines)):
        if lines[at] == "\n":
            keys[word], key = extend(key, 0), 0
            word += 1
        else:
            key = grown(key, ord(lines[at]))
    return result


@cython.cfunc
def hash_name(name: str) -> U32:
    state: U32 = 1
    at: Int
    for at in range(len(name)):
        state = mix(state, ord(name[at]))
    return state | 1
