"""Lays a model's arrays and texts out as members of its file, and back. See docs/models.md."""

import io
import zipfile
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np

from wordseam._kernel import add_steps, on_huge_pages, pack_lines, unpack_lines


def is_weights(part: Any) -> bool:
    return isinstance(part, np.ndarray) and part.dtype == np.int16 and part.ndim == 1


def encode(name: str, part: Any, shared: Any) -> Iterator[tuple[str, bytes]]:
    if isinstance(part, str):
        counts, rests = pack_lines(part.encode(errors="surrogatepass"))
        yield f"{name}.shared", counts
        yield f"{name}.txt", rests
    elif is_weights(part):
        steps, changes = as_steps(part - shared if is_like(shared, len(part)) else part)
        yield f"{name}.steps", steps
        yield f"{name}.changes", changes
    elif isinstance(part, np.ndarray):
        content = io.BytesIO()
        if part.dtype == np.uint32 and part.ndim == 2:
            # Small counts compress far better with their high bytes together.
            np.save(content, np.array([part >> 8 * byte for byte in range(4)]).astype(np.uint8))
            yield f"{name}.planes", content.getvalue()
        else:
            np.save(content, part, allow_pickle=False)
            yield f"{name}.npy", content.getvalue()


def is_like(shared: Any, size: int) -> bool:
    return is_weights(shared) and len(shared) == size


def as_steps(weights: Any) -> tuple[bytes, bytes]:
    """Weights are mostly zero or unchanged, and the rest mostly small, so a byte each will do.

    A longer step or a larger change takes several entries.
    """
    places = np.flatnonzero(weights)
    moves, values = np.diff(places, prepend=0), weights[places].astype(np.int64)
    skips, repeats = moves // 255, (abs(values) - 1) // 127
    owner = np.repeat(np.arange(len(places)), skips + 1 + repeats)
    # Below 0 an entry only moves, and above 0 it only adds.
    rank = np.arange(len(owner)) - (np.cumsum(skips + 1 + repeats) - 1 - repeats)[owner]
    steps = np.select([rank < 0, rank == 0], [255, moves[owner] % 255])
    sizes = np.select([rank == 0, rank > 0], [(abs(values) - 127 * repeats)[owner], 127])
    return steps.astype(np.uint8).tobytes(), (sizes * np.sign(values)[owner]).astype("i1").tobytes()


def load_array(content: bytes) -> Any:
    array = np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)
    if array.dtype.kind not in "biuf" or not array.dtype.itemsize:
        raise ValueError("an array holds something other than numbers")
    return array


def unpacked_size(archive: zipfile.ZipFile, sizes: Mapping[str, int]) -> int:
    """How many bytes the compact forms grow by."""
    shared = (archive.read(name) for name in archive.namelist() if name.endswith(".shared"))
    repeated = sum(int(np.frombuffer(each, np.uint8).sum(dtype=np.int64)) for each in shared)
    return repeated + 2 * sum(map(abs, sizes.values()))


def decoders(
    archive: zipfile.ZipFile, sizes: Mapping[str, int], shared: Mapping[str, Any]
) -> dict[str, Callable[[], Any]]:
    """For each part, the call that unpacks it."""

    def text(name: str) -> str:
        lines = unpack_lines(archive.read(f"{name}.shared"), archive.read(f"{name}.txt"))
        return str(lines.data, "utf-8", "surrogatepass")

    def array(name: str) -> Any:
        return load_array(archive.read(f"{name}.npy"))

    def counts(name: str) -> Any:
        planes = load_array(archive.read(f"{name}.planes"))
        if len(planes) != 4:
            raise ValueError("a count has four bytes")
        return np.stack([*planes.astype(np.uint8, copy=False)], -1).view("<u4")[..., 0]

    def weights(name: str) -> Any:
        values = on_huge_pages(sizes[name], np.int16)
        if is_like(shared.get(name), sizes[name]):
            values[:] = shared[name]
        add_steps(values, archive.read(f"{name}.steps"), archive.read(f"{name}.changes"))
        return values

    readers = {"txt": text, "npy": array, "planes": counts}
    members = (member.rpartition(".") for member in archive.namelist())
    found = {name: partial(readers[kind], name) for name, _, kind in members if kind in readers}
    return {**found, **{name: partial(weights, name) for name in sizes}}


class Parts(Mapping[str, Any]):
    """Unpacks each on first use, since most jobs need only some of a model's stages."""

    def __init__(self, known: Mapping[str, Any], makers: Mapping[str, Callable[[], Any]]) -> None:
        self.known, self.makers = {**known}, makers
        self.names = dict.fromkeys([*known, *makers])

    def __getitem__(self, name: str) -> Any:
        if name not in self.known:
            self.known[name] = self.makers[name]()
        return self.known[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, ({**self},)
