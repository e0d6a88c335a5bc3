"""A character a line, as Elephant has it: a decimal code point, a tab, and B, I or O."""

from functools import lru_cache

from wordseam.document import Document


@lru_cache(maxsize=1 << 15)
def row(character: str, label: int) -> str:
    return f"{ord(character)}\t{'OIB'[label]}\n"


def write(part: Document) -> str:
    return "".join(map(row, part.text, part.character_labels().tolist()))
