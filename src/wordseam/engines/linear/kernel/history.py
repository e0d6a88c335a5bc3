"""The token stage's latest decisions, which the next gap's features see."""

import cython

if not cython.compiled:
    from wordseam.kernel.types import U32, Bool

# Bits 0 and 1 hold the last two decisions, bits 2 and 3 whether each is known, and bits 4 to 6 how
# many gaps back the last cut lies.
NO_HISTORY = cython.declare(cython.const[U32], 1 << 7 | 1 << 4)
HISTORY_FIELDS = {"cut1": 0b1000_0101, "cut2": 0b1000_1111, "since_cut": 0b1111_0000}


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def followed_by(history: U32, is_cut: Bool) -> U32:
    since_cut: U32 = 1 + min(history >> 4 & 7, 5) * (1 - is_cut)
    return 1 << 7 | since_cut << 4 | (history & 0b0101) << 1 | 0b0100 | is_cut
