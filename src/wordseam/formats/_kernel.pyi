from wordseam.formats.kernel.output import MISC_ESCAPES
from wordseam.formats.kernel.parts import Part
from wordseam.formats.kernel.plain import (
    write_iob,
    write_items,
    write_lines,
    write_sentences,
    write_tokens,
)
from wordseam.formats.kernel.records import write_json_lists, write_jsonl
from wordseam.formats.kernel.tables import TableWriter

__all__ = [
    "MISC_ESCAPES",
    "Part",
    "TableWriter",
    "write_iob",
    "write_items",
    "write_json_lists",
    "write_jsonl",
    "write_lines",
    "write_sentences",
    "write_tokens",
]
