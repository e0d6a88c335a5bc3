"""Learns which gaps the token stage may decide by table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wordseam.document import Document, Token
from wordseam.engines.linear._kernel import GAP_CONTEXTS, SPACE_AMONG_DIGITS, Table, TokenScanner
from wordseam.engines.linear.parameters import Array, GateTables, Parameters

# A context is opened whole when exceptions are this common in it.
OPENING_RATE = 0.02
OPENING_COUNT = 8
# This many gaps outweigh what the base believes about a context.
CONVINCING_COUNT = 200
# A spelling that is an exception more rarely than this is a typing error.
EXCEPTION_RATE = 0.02
SETTLING_COUNT = 40
SETTLING_RATE = 0.995


@dataclass(frozen=True)
class Survey:
    """A document's gaps, as `TokenScanner.survey` lists them."""

    offset: Array
    context: Array
    key: Array
    class_key: Array
    address: Array
    verdict: Array
    is_cut: Array


def survey(document: Document, scanner: TokenScanner | None = None) -> Survey:
    if scanner is None:
        scanner = TokenScanner(
            GateTables().gate(), Table([], 0), False, Parameters().gap_cascades()
        )
    offset, context, key, class_key, address, verdict = scanner.survey(document.text).T
    ends = np.zeros(len(document.text) + 1, bool)
    ends[document.spans[:, 1]] = True
    return Survey(offset, context, key, class_key, address, verdict, ends[offset])


def learn_gate(corpus: Document, base: GateTables) -> GateTables:
    """Letters of one script join and whitespace cuts, except where the corpus shows otherwise."""
    gaps = survey(corpus)
    by_rule = (gaps.context > 0) & (gaps.address == 0)
    context, key = gaps.context[by_rule], gaps.key[by_rule]
    is_exception = gaps.is_cut[by_rule] == (context < 256)
    seen = np.bincount(context, minlength=GAP_CONTEXTS)
    odd = np.bincount(context[is_exception], minlength=GAP_CONTEXTS)
    often = odd >= np.maximum(OPENING_RATE * seen, 1)
    # A few examples may open a script or `10 000`, but one `New York` must not open all names.
    is_narrow = np.isin(np.arange(GAP_CONTEXTS), [*range(256), SPACE_AMONG_DIGITS])
    holds_spaces = odd[256:].sum() >= CONVINCING_COUNT
    enough = (odd >= OPENING_COUNT) | (is_narrow | holds_spaces) & (odd * 4 >= seen)
    opened = (often & enough) | (base.opened > 0) & (often | (seen < CONVINCING_COUNT))

    closed = ~opened[context]
    own = exceptional(key[closed], is_exception[closed])
    keys, counts = np.unique(key[closed], return_counts=True)
    exceptions = np.union1d(own, np.setdiff1d(base.exceptions, keys[counts >= 1 / EXCEPTION_RATE]))
    return replace(
        base,
        opened=opened.astype(np.uint8),
        exceptions=exceptions.astype(np.uint32),
        in_address=address_verdicts(gaps, base),
    )


def address_verdicts(gaps: Survey, base: GateTables) -> list[int]:
    """Keeps addresses whole, unless the corpus splits nearly all of them."""
    verdicts = list(base.in_address)
    for kind in (1, 2):
        inside = gaps.address == kind
        number = np.cumsum(inside & ~np.roll(inside, 1))[inside]
        was_split = np.bincount(number, gaps.is_cut[inside])[1:] > 0
        if len(was_split) >= 2:
            verdicts[kind] = 0 if was_split.mean() >= 0.8 else GateTables().in_address[kind]
    at_edge = gaps.is_cut[gaps.address == 3]
    if np.sum(~at_edge) >= 2:
        verdicts[3] = 0 if at_edge.mean() <= 0.9 else GateTables().in_address[3]
    return verdicts


def settle(gate: GateTables, class_keys: Array, keys: Array, is_cut: Array) -> GateTables:
    """Takes from the scorer the contexts in which it nearly always says the same.

    The spellings on which it says otherwise become exceptions, which it still gets.
    """
    distinct, inverse, counts = np.unique(class_keys, return_inverse=True, return_counts=True)
    cut_rate = np.bincount(inverse, is_cut, len(distinct)) / counts

    def agreed(rate: Array, inherited: Array) -> Array:
        upheld = np.setdiff1d(inherited, distinct[rate < SETTLING_RATE])
        learned = distinct[(rate >= SETTLING_RATE) & (counts >= SETTLING_COUNT)]
        return np.union1d(upheld, learned).astype(np.uint32)

    joins, cuts = agreed(1 - cut_rate, gate.joins), agreed(cut_rate, gate.cuts)
    dissents = np.where(is_cut, np.isin(class_keys, joins), np.isin(class_keys, cuts))
    exceptions = np.union1d(gate.exceptions, exceptional(keys, dissents)).astype(np.uint32)
    return replace(gate, joins=joins, cuts=cuts, exceptions=exceptions)


def exceptional(keys: Array, is_exception: Array) -> Array:
    distinct, inverse, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return distinct[np.bincount(inverse, is_exception, len(distinct)) >= EXCEPTION_RATE * counts]


def sparing(gate: GateTables, abbreviations: Sequence[str]) -> GateTables:
    """Sends the final dot of each abbreviation to the scorer, even after a long word."""
    text = Document.from_sentences([[Token(word) for word in abbreviations]])
    gaps = survey(text)
    at_dot = np.isin(gaps.offset + 1, text.spans[:, 1]) & np.isin(gaps.class_key, gate.cuts)
    return replace(gate, exceptions=np.union1d(gate.exceptions, gaps.key[at_dot]).astype(np.uint32))
