"""A list of words that helps an engine, apart from its corpus."""

from typing import NamedTuple


class Entry(NamedTuple):
    word: str
    frequency: float | None = None
    tag: str = ""
