from wordseam.kernel.buffers import on_huge_pages
from wordseam.kernel.spans import expand, gap_kinds, slices
from wordseam.kernel.sparse import add_steps
from wordseam.kernel.text import line_breaks

__all__ = ["add_steps", "expand", "gap_kinds", "line_breaks", "on_huge_pages", "slices"]
