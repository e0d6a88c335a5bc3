"""Tokenizes a column of strings into a column of lists, with no Python object for a token."""

from functools import partial
from typing import Any

import numpy as np

from wordseam.batches import BATCH_CHARACTERS, Unit, check_unit, units
from wordseam.errors import require
from wordseam.formats._kernel import Part, write_items
from wordseam.segmenter import Segmenter
from wordseam.threads import threaded_map

pa = require("pyarrow", extra="arrow")
LISTS = pa.list_(pa.string())
# Beyond this, 32-bit offsets overflow.
MOST_BYTES = 2**31 - 1


def tokenize_column(segmenter: Segmenter, texts: Any, unit: Unit, workers: int) -> Any:
    check_unit(unit)
    with threaded_map(workers) as run:
        chunks = list(run(partial(tokenize_chunk, segmenter, unit), pieces(as_strings(texts))))
    if any(chunk.type != LISTS for chunk in chunks):
        chunks = [chunk.cast(pa.large_list(pa.large_string())) for chunk in chunks]
    column = pa.chunked_array(chunks, chunks[0].type if chunks else LISTS)
    fits = column.type != LISTS or column.nbytes <= MOST_BYTES
    return column.combine_chunks() if fits and not isinstance(texts, pa.ChunkedArray) else column


def as_strings(texts: Any) -> Any:
    if isinstance(texts, str):
        raise TypeError("texts must be a column of strings, not one str")
    # pandas offers a stream too, but only `from_pandas` reads its NaN as null.
    is_stream = hasattr(texts, "__arrow_c_stream__") and not hasattr(texts, "iloc")
    column = pa.chunked_array(texts) if is_stream else pa.array(texts, from_pandas=True)
    column = column if isinstance(column, pa.ChunkedArray) else pa.chunked_array([column])
    kind = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    if column.null_count == len(column):
        return pa.chunked_array([pa.nulls(len(column), pa.large_string())])
    if kind not in (pa.string(), pa.large_string(), pa.string_view()):
        raise TypeError(f"the column must hold strings, not {column.type}")
    return column.cast(pa.large_string())


def pieces(column: Any) -> Any:
    """Slices of about a batch each, found from Arrow's own offsets without reading a string."""
    for chunk in column.chunks:
        if len(chunk):
            ends = np.frombuffer(chunk.buffers()[1], np.int64, len(chunk), 8 * chunk.offset)
            cuts = [0, *np.flatnonzero(np.diff(ends // BATCH_CHARACTERS)) + 1, len(chunk)]
            yield from map(chunk.slice, cuts[:-1], np.diff(cuts))


def tokenize_chunk(segmenter: Segmenter, unit: Unit, chunk: Any) -> Any:
    texts = [text or "" for text in chunk.to_numpy(zero_copy_only=False).tolist()]
    data, item_ends, row_ends = write_items(Part(*units(segmenter, texts, unit)))
    items = pa.LargeStringArray.from_buffers(
        len(item_ends) - 1, pa.py_buffer(item_ends), pa.py_buffer(bytes(data))
    )
    lists = pa.LargeListArray.from_arrays(row_ends, items, mask=chunk.is_null())
    return lists.cast(LISTS) if len(data) <= MOST_BYTES else lists
