"""Flat buffers for the loops. They are memoryviews, whose items are exact ints when interpreted."""

from typing import Any

import numpy as np


def flat(array: Any, dtype: Any) -> Any:
    """The array's items in order; writes reach the array if it is contiguous and of that type."""
    items = np.ascontiguousarray(array, dtype).ravel()
    return (items if items.flags.writeable else items.copy()).data


def zeros(size: Any, dtype: Any) -> Any:
    return np.zeros(size, dtype).data
