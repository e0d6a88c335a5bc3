"""Tools to see, match and adapt tokenization conventions. See docs/tools.md."""

from wordseam.tools.auditing import audit
from wordseam.tools.comparison import compare
from wordseam.tools.explaining import explain, least_certain
from wordseam.tools.matching import match

__all__ = ["audit", "compare", "explain", "least_certain", "match"]
