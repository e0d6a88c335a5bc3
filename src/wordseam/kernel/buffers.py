"""Flat buffers for the loops. They are memoryviews, whose items are exact ints when interpreted."""

from typing import Any

import numpy as np

HUGE_PAGE = 1 << 21


def flat(array: Any, dtype: Any) -> Any:
    """The array's items in order; writes reach the array if it is contiguous and of that type."""
    items = np.ascontiguousarray(array, dtype).ravel()
    return (items if items.flags.writeable else items.copy()).data


def zeros(size: Any, dtype: Any) -> Any:
    return np.zeros(size, dtype).data


def empty(size: Any, dtype: Any) -> Any:
    return np.empty(size, dtype).data


def on_huge_pages(size: Any, dtype: Any) -> Any:
    """An array of zeros for a table that is read at random.

    NumPy asks for huge pages for a large array, but only the aligned ones can be granted.
    """
    wanted = size * np.dtype(dtype).itemsize
    if wanted < HUGE_PAGE:
        return np.zeros(size, dtype)
    memory = np.zeros(wanted + 2 * HUGE_PAGE, np.uint8)
    start = -memory.__array_interface__["data"][0] % HUGE_PAGE
    return memory[start : start + wanted].view(dtype)
