"""Which features a CRF sees, written like `n3-w8-code-category-elman-bigrams`."""

import re
from dataclasses import astuple, dataclass
from itertools import product
from typing import NamedTuple

from wordseam.errors import WordseamError

PAPER_GRID = "n1..3-w1..8-code-category?-elman?-bigrams"
SWITCHES = ("code", "category", "elman", "bigrams")
LONGEST_NGRAM = 3
WIDEST_WINDOW = 8
ELMAN_UNITS = 10

NUMBERS = r"(\d(?:(?:,|\.\.)\d)*)"
GRID = re.compile(rf"n{NUMBERS}-w{NUMBERS}((?:-(?:{'|'.join(SWITCHES)})\??)+)")


class Column(NamedTuple):
    """One feature of each character: an n-gram at an offset, or the n-th most active Elman unit."""

    kind: str
    size: int
    offset: int


@dataclass(frozen=True)
class Template:
    ngrams: int
    window: int
    """How many neighbours are seen: half on each side, and the odd one on the left."""
    code: bool
    category: bool
    elman: bool
    bigrams: bool

    def __str__(self) -> str:
        switches = [name for name in SWITCHES if getattr(self, name)]
        return "-".join([f"n{self.ngrams}", f"w{self.window}", *switches])

    @property
    def columns(self) -> list[Column]:
        first, last = -((self.window + 1) // 2), self.window // 2
        return [
            Column(kind, size, offset)
            for kind in ("code", "category")
            for size in range(1, self.ngrams * getattr(self, kind) + 1)
            for offset in range(first, last - size + 2)
        ] + [Column("elman", 1, rank) for rank in range(ELMAN_UNITS * self.elman)]


def parse_grid(grid: str) -> list[Template]:
    """Every template that it allows, simplest first. `w2,4`, `w1..8` and `elman?` are choices."""
    if found := GRID.fullmatch(grid):
        words = found[3].split("-")
        switches = [(False, True) if f"{name}?" in words else (name in words,) for name in SWITCHES]
        choices = product(numbers(found[1]), numbers(found[2]), product(*switches))
        templates = {Template(size, window, *on) for size, window, on in choices if any(on[:3])}
        if templates and all(
            1 <= each.ngrams <= LONGEST_NGRAM and 1 <= each.window <= WIDEST_WINDOW
            for each in templates
        ):
            return sorted(templates, key=lambda each: (len(each.columns), astuple(each)))
    raise WordseamError(
        f"{grid!r} is not a template; write it like n2-w4-code-category-bigrams, with n from 1 to "
        f"{LONGEST_NGRAM} and w from 1 to {WIDEST_WINDOW}, or as a grid like {PAPER_GRID}"
    )


def numbers(listing: str) -> list[int]:
    ranges = [each.split("..") for each in listing.split(",")]
    return [number for ends in ranges for number in range(int(ends[0]), int(ends[-1]) + 1)]
