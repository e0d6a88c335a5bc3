"""What the linear engine learns, and how that is laid out as a model's parts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordseam.engines.linear._kernel import (
    EDGE_CONTEXTS,
    GAP_CONTEXTS,
    VERDICTS,
    Gate,
    Scorer,
    Table,
    lexicon_table,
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

    def scorer(self, atoms: Sequence[str]) -> Scorer:
        return Scorer(atoms, self.templates, self.values)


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

    def table(self) -> Table:
        return lexicon_table(self.lines, self.values)


@dataclass(frozen=True)
class MultiwordTable:
    """In folded spelling, as JSON holds it. `kernel/words.py` describes both."""

    readings: Mapping[str, Sequence[Sequence[str]]] = field(default_factory=dict)
    affixes: Sequence[Sequence[Any]] = ()


@dataclass(frozen=True)
class Parameters:
    gate: GateTables = field(default_factory=GateTables)
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    fallback: WordList = field(default_factory=WordList)
    """The general model's words in scripts without spaces, for a corpus that has none."""
    lexicon: WordList = field(default_factory=WordList)
    mixed: Weights = field(default_factory=Weights)
    unspaced: Weights = field(default_factory=Weights)
    spaced: Weights = field(default_factory=Weights)
    closed_edges: Array = blank(EDGE_CONTEXTS, np.uint8)
    edges: Weights = field(default_factory=Weights)
    multiwords: MultiwordTable = field(default_factory=MultiwordTable)
    readings: Weights = field(default_factory=Weights)
    affixes: Weights = field(default_factory=Weights)

    @classmethod
    def from_parts(cls, parts: Mapping[str, Any]) -> "Parameters":
        parameters: Parameters = assemble(cls, parts, "")
        return parameters

    def parts(self) -> dict[str, Any]:
        return take_apart(self, "")

    def seen_words(self, vocabulary: Vocabulary) -> Table:
        """The token stage's index of a vocabulary."""
        lines, values = vocabulary.as_lexicon()
        return lexicon_table(lines + self.fallback.lines, np.append(values, self.fallback.values))


def take_apart(group: Any, prefix: str) -> dict[str, Any]:
    parts: dict[str, Any] = {}
    for member in fields(group):
        value, name = getattr(group, member.name), prefix + member.name
        if is_dataclass(value):
            parts |= take_apart(value, name + ".")
        else:
            parts[name] = list(value) if isinstance(value, tuple) else value
    return parts


def assemble(kind: Any, parts: Mapping[str, Any], prefix: str) -> Any:
    return kind(
        *(
            assemble(member.type, parts, f"{prefix}{member.name}.")
            if is_dataclass(member.type)
            else parts[prefix + member.name]
            for member in fields(kind)
        )
    )
