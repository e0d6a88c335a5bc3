"""Recognises recent tokens by their exact bytes, so that work on them can be reused."""

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.libc.string import memcpy
if not cython.compiled:
    from wordseam.kernel.buffers import flat, zeros
    from wordseam.kernel.hashing import GOLDEN
    from wordseam.kernel.spans import Spans
    from wordseam.kernel.text import Text
    from wordseam.kernel.types import U32, U64, Int, U32s, U64s

SLOT_BITS = cython.declare(cython.const[Int], 13)
# The slot after the others, for a token that has none.
NO_SLOT = cython.declare(cython.const[U32], 1 << 13)
BATCH = cython.declare(cython.const[Int], 128)
KEY_BYTES = cython.declare(cython.const[Int], 15)


def key_masks() -> U64s:
    """For each size, two words that keep that many bytes, and one with the size in byte 16."""
    rows = np.zeros((KEY_BYTES + 2, 24), np.uint8)
    rows[:, :KEY_BYTES] = np.tri(KEY_BYTES + 2, KEY_BYTES, -1, np.uint8) * 255
    rows[:, 23] = np.arange(KEY_BYTES + 2)
    return flat(rows.view(np.uint64), np.uint64)


KEY_MASKS = cython.declare(U64s, key_masks())


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def key_word(text: Text, start: Int, size: Int, word: Int) -> U64:
    """Eight of a token's bytes, padded with zeros. Only compiled code calls this."""
    loaded: U64 = 0
    memcpy(cython.address(loaded), cython.cast(cython.p_char, text.data) + start + 8 * word, 8)
    return loaded & KEY_MASKS[3 * size + word]


@cython.final
@cython.cclass
class Recall:
    """Looks a batch up without a branch. Its owner keeps what it likes for each slot."""

    keys: U64s
    places: U32s
    """For each token of the batch, its slot if it is known, or else NO_SLOT."""
    known: U32s
    missing: U32s
    """Which tokens of the batch are known, and which are not."""
    batch: U64s
    """For each token of the batch, its key and its slot."""

    def __init__(self) -> None:
        self.keys = flat(np.full(2 * (NO_SLOT + 1), 0), np.uint64)
        self.places = zeros(BATCH, np.uint32)
        self.known = zeros(BATCH, np.uint32)
        self.missing = zeros(BATCH, np.uint32)
        self.batch = zeros(3 * BATCH, np.uint64)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def look_up(self, spans: Spans, first: Int, count: Int) -> Int:
        """Returns how many of these tokens are missing. In the interpreter, all are."""
        misses: Int = 0
        readable: Int = 0
        at: Int
        if cython.compiled:
            width: Int = spans.text.width
            mark: U64 = KEY_MASKS[3 * (width >> 1) + 2] << 5  # The width, beside the size.
            # A key is read whole, which the text's last bytes do not allow.
            readable = count
            while readable and (
                (spans.text.length - spans.start(first + readable - 1)) * width <= KEY_BYTES
            ):
                readable -= 1
            for at in range(readable):
                start: Int = spans.start(first + at) * width
                size: Int = min(spans.end(first + at) * width - start, KEY_BYTES + 1)
                one: U64 = key_word(spans.text, start, size, 0)
                two: U64 = key_word(spans.text, start, size, 1) | KEY_MASKS[3 * size + 2] | mark
                slot: U64 = (one + (one >> 29) + 5 * two) * GOLDEN >> 64 - SLOT_BITS
                self.batch[3 * at] = one
                self.batch[3 * at + 1] = two
                self.batch[3 * at + 2] = slot if size <= KEY_BYTES else NO_SLOT
                is_new: U64 = self.keys[2 * slot] ^ one | self.keys[2 * slot + 1] ^ two != 0
                self.places[at] = slot + (NO_SLOT - slot) * is_new
        for at in range(readable, count):
            self.batch[3 * at + 2] = self.places[at] = NO_SLOT
        for at in range(count):
            self.missing[misses] = self.known[at - misses] = at
            misses += self.places[at] == NO_SLOT
        return misses

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def admit(self, at: Int) -> Int:
        """Gives this token of the batch a slot, which another loses."""
        slot: Int = self.batch[3 * at + 2]
        self.keys[2 * slot] = self.batch[3 * at]
        self.keys[2 * slot + 1] = self.batch[3 * at + 1]
        return slot
