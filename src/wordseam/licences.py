"""What the licences of a model's data allow."""

import re
from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import Any

AND = " and "
KNOWN = re.compile(
    r"CC[ -]BY[A-Z -]*?[ -][0-9.]+[0-9]|CC0(?: 1\.0)?|(?:GNU )?L?GPL(?:-LR|[ -]v?[0-9.]*[0-9])?"
    r"|\bPD\b|[Pp]ublic [Dd]omain|\bMIT\b|BSD(?: [23]-clause)?|Apache[ -]2\.0|C-UDA 1\.0"
    r"|Unicode License v3"
)


class Terms(IntEnum):
    """From the freest up."""

    OPEN = 0
    GPL = 1
    NON_COMMERCIAL = 2


def terms_of(licence: str) -> Terms:
    """A licence that is missing or unknown counts as non-commercial."""
    parts = licence.split(AND)
    if any(not KNOWN.search(part) or re.search(r"\bN[CD]\b", part) for part in parts):
        return Terms.NON_COMMERCIAL
    return Terms.GPL if "GPL" in licence else Terms.OPEN


def strictest_named(statement: str) -> str:
    """Of the licences that a sentence names outside brackets."""
    return max(KNOWN.findall(re.sub(r"\(.*?\)", "", statement)), key=terms_of, default=statement)


def combined(sources: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The `licence` and `credit` of a model, from those of its sources."""
    licences, credits = zip(*sources, strict=True)
    named = dict.fromkeys(part for each in licences for part in (each or "unknown").split(AND))
    return {"licence": AND.join(named), "credit": "\n".join(dict.fromkeys(credits))}


def forbidding_licence(about: Mapping[str, Any] | None) -> str:
    """The stated licence, of a model or of a base of it, that rules out commercial use."""
    while isinstance(about, Mapping):
        if about.get("licence") and terms_of(str(about["licence"])) == Terms.NON_COMMERCIAL:
            return str(about["licence"])
        about = about.get("base")
    return ""
