"""What the linear engine learns, and how that is laid out as a model's parts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordseam.document import BARRIERS, Gap
from wordseam.engines.linear._kernel import (
    EDGE_CONTEXTS,
    GAP_ATOMS,
    GAP_CONTEXTS,
    RUN_ATOMS,
    VERDICTS,
    Affixes,
    Cascade,
    Gate,
    Layout,
    Scorer,
    Table,
    lexicon_entries,
)
from wordseam.engines.linear.vocabulary import Vocabulary

Array = NDArray[Any]

UNIT = 256
"""A score of 1, the margin that training aims for, in the units of the 16-bit weights."""
JOIN, CUT, MIXED, UNSPACED, SPACED = VERDICTS


def blank(size: int, dtype: Any) -> Any:
    return field(default_factory=partial(np.zeros, size, dtype))


@dataclass(frozen=True)
class Weights:
    templates: Sequence[str] = ()
    values: Array = blank(8, np.int16)

    def scorer(self, atoms: Layout) -> Scorer:
        return Scorer(atoms, self.templates, self.values)


@dataclass(frozen=True)
class Staged:
    quick: Weights = field(default_factory=Weights)
    full: Weights = field(default_factory=Weights)
    unsure: Sequence[int] = (0, 0)
    """The lowest and the highest quick score that leave the decision to the full scorer."""

    def cascade(self, atoms: Layout) -> Cascade:
        return Cascade(self.quick.scorer(atoms), self.full.scorer(atoms), *self.unsure)


@dataclass(frozen=True)
class GateTables:
    opened: Array = blank(GAP_CONTEXTS, np.uint8)
    exceptions: Array = blank(0, np.uint32)
    joins: Array = blank(0, np.uint32)
    cuts: Array = blank(0, np.uint32)
    in_address: Sequence[int] = (0, JOIN, JOIN, CUT)
    """The verdict outside addresses, in URLs, in e-mail addresses and at their edges; 0 scores."""

    def gate(self) -> Gate:
        return Gate(self.opened, self.exceptions, self.joins, self.cuts, self.in_address)


@dataclass(frozen=True)
class WordList:
    lines: str = ""
    values: Array = blank(0, np.uint16)


@dataclass(frozen=True)
class MultiwordTable:
    """In folded spelling, as JSON holds it. `kernel/readings.py` and `affixes.py` describe them."""

    readings: Mapping[str, Sequence[Sequence[str]]] = field(default_factory=dict)
    affixes: Sequence[Sequence[Any]] = ()

    def check(self) -> None:
        readings = chain(*self.readings.values(), (affix[2] for affix in self.affixes))
        words = [*chain.from_iterable(readings)]
        if (
            not all(words)
            or words != [*map(str.strip, words)]
            or not set(BARRIERS).isdisjoint("".join(words))
        ):
            raise ValueError("a word is empty, or has stray whitespace")

    def indexed_affixes(self) -> Affixes:
        return Affixes((side, cut, tuple(words), back) for side, cut, words, back in self.affixes)


@dataclass(frozen=True)
class Parameters:
    gate: GateTables = field(default_factory=GateTables)
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    fallback: WordList = field(default_factory=WordList)
    """The general model's words in scripts without spaces, for a corpus that has none."""
    lexicon: WordList = field(default_factory=WordList)
    mixed: Staged = field(default_factory=Staged)
    unspaced: Staged = field(default_factory=Staged)
    spaced: Staged = field(default_factory=Staged)
    closed_edges: Array = blank(EDGE_CONTEXTS, np.uint8)
    edges: Staged = field(default_factory=Staged)
    is_everyday: bool = field(default_factory=bool)
    """Whether the rules of `kernel/everyday.py` mend its sentence ends."""
    multiwords: MultiwordTable = field(default_factory=MultiwordTable)
    readings: Weights = field(default_factory=Weights)
    affixes: Weights = field(default_factory=Weights)
    spacing: Weights = field(default_factory=Weights)

    @classmethod
    def from_parts(cls, parts: Mapping[str, Any]) -> "Parameters":
        return cls(*(assemble(each.type, parts, each.name) for each in fields(cls)))

    def parts(self) -> dict[str, Any]:
        return take_apart(self, "")

    def gap_cascades(self) -> list[Cascade]:
        """In the order of their verdicts."""
        return [
            self.mixed.cascade(GAP_ATOMS),
            self.unspaced.cascade(RUN_ATOMS),
            self.spaced.cascade(GAP_ATOMS),
        ]

    def listed_words(self, spare: int) -> Table:
        """The token stage's index, with room for this many entries of a vocabulary."""
        listed = lexicon_entries(self.lexicon.lines, self.lexicon.values, is_listed=True)
        fallback = lexicon_entries(self.fallback.lines, self.fallback.values, is_listed=False)
        table = Table(*listed, spare + len(fallback[0]))
        table.add(*fallback)
        return table


class StoredParameters(Parameters):
    """Reads each field from a model's parts when it is first used.

    A plain default would hide its field from `__getattr__`, so each field has a factory.
    """

    def __init__(self, parts: Mapping[str, Any]) -> None:
        vars(self)["stored"] = parts

    def __getattr__(self, name: str) -> Any:
        if name not in Parameters.__annotations__:
            raise AttributeError(name)
        vars(self)[name] = assemble(Parameters.__annotations__[name], self.stored, name)
        return vars(self)[name]


def scored_edges(gaps: Array, is_closed: Array) -> Array:
    """The tokens after which the sentence stage scores the edge. A blank line needs no score."""
    return np.flatnonzero(np.where(gaps < Gap.LINE_BREAK, is_closed == 0, gaps == Gap.LINE_BREAK))


def take_apart(group: Any, prefix: str) -> dict[str, Any]:
    parts: dict[str, Any] = {}
    for member in fields(group):
        value, name = getattr(group, member.name), prefix + member.name
        if is_dataclass(value):
            parts |= take_apart(value, name + ".")
        else:
            parts[name] = list(value) if isinstance(value, tuple) else value
    return parts


def assemble(kind: Any, parts: Mapping[str, Any], name: str) -> Any:
    if not (isinstance(kind, type) and is_dataclass(kind)):
        return parts[name]
    return kind(*(assemble(each.type, parts, f"{name}.{each.name}") for each in fields(kind)))
