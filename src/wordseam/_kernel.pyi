from wordseam.kernel.text import gap_kinds, slices

__all__ = ["gap_kinds", "slices"]
