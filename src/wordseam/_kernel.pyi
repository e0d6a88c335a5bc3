from wordseam.kernel.strings import Slicer
from wordseam.kernel.text import gap_kinds, slices

__all__ = ["Slicer", "gap_kinds", "slices"]
