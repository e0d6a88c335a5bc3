from wordseam.kernel.buffers import on_huge_pages
from wordseam.kernel.packing import add_steps, pack_lines, unpack_lines
from wordseam.kernel.spans import expand, gap_kinds, slices
from wordseam.kernel.splitting import split_among
from wordseam.kernel.text import line_breaks

__all__ = [
    "add_steps",
    "expand",
    "gap_kinds",
    "line_breaks",
    "on_huge_pages",
    "pack_lines",
    "slices",
    "split_among",
    "unpack_lines",
]
