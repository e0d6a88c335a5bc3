"""A model is data only, stored as a ZIP of JSON, text and NumPy arrays. See docs/models.md."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import IO, Any

import numpy as np

from wordseam.errors import ModelError
from wordseam.files import StrPath, display_name, replacing
from wordseam.packing import decode, encode, is_weights, unpacked_size

FORMAT_VERSION = 1
SUFFIX = ".wordseam"
HEADER = "model.json"
MOST_UNPACKED_BYTES = 1 << 30


@dataclass(frozen=True, eq=False)
class Model:
    engine: str
    parts: Mapping[str, Any]
    """What the engine learned: arrays, long strings and JSON values, by name."""
    about: Mapping[str, Any] = field(default_factory=dict)
    """Name, settings, training data, licence, credit and scores."""
    corrections: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def digest(self) -> str:
        """A short hash of what was learned, however it is stored."""
        state = hashlib.sha256(self.engine.encode())
        for name, part in sorted(self.parts.items()):
            is_array = isinstance(part, np.ndarray)
            state.update(name.encode())
            state.update(part.tobytes() if is_array else json.dumps(part, sort_keys=True).encode())
        return state.hexdigest()[:12]

    def save(self, path: StrPath) -> None:
        with replacing(path) as stream:
            stream.write(self.to_bytes())

    def to_bytes(self, relative_to: Mapping[str, "Model"] | None = None, level: int = 6) -> bytes:
        """Keeps only how it differs from the models whose files, so named, will lie beside it."""
        shared: dict[str, Any] = {}
        own, relations = dict(self.parts), []
        for name, other in (relative_to or {}).items():
            same = sorted(key for key, part in own.items() if is_same(part, other.parts.get(key)))
            own = {key: part for key, part in own.items() if key not in same}
            shared |= {**other.parts}
            relations.append({"name": name, "digest": other.digest, "same": same})
        header = {
            "format": FORMAT_VERSION,
            "engine": self.engine,
            "digest": self.digest,
            "about": self.about,
            "corrections": self.corrections,
            "values": {k: v for k, v in own.items() if not isinstance(v, np.ndarray | str)},
            "weights": {k: len(v) for k, v in own.items() if is_weights(v)},
            "relative_to": relations,
        }
        members = {HEADER: json.dumps(header, sort_keys=True).encode()}
        for name, part in sorted(own.items()):
            members.update(encode(name, part, shared.get(name)))
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in members.items():
                entry = zipfile.ZipInfo(name)
                entry.create_system = 0
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED if level else 0, level)
        return packed.getvalue()


def is_same(part: Any, other: Any) -> bool:
    if isinstance(part, np.ndarray):
        return isinstance(other, np.ndarray) and np.array_equal(part, other)
    return isinstance(other, type(part)) and bool(part == other)


def read_model(path: StrPath, may_be_relative: bool = True) -> Model:
    with Path(path).open("rb") as stream:
        folder = Path(path).resolve().parent if may_be_relative else None
        return unpack_model(stream, display_name(path), folder)


def read_shared(path: Path) -> Model:
    """Opens a model that others are stored relative to, once."""
    status = path.stat()
    return read_version(path, status.st_mtime_ns, status.st_size, status.st_ino)


@lru_cache(maxsize=3)
def read_version(path: Path, *version: int) -> Model:
    return read_model(path, may_be_relative=False)


def relative(relation: Mapping[str, Any], source: str, folder: Path | None) -> Model:
    name = Path(relation["name"]).name + SUFFIX
    found = read_shared(folder / name) if folder and (folder / name).is_file() else None
    if found is None or found.digest != relation["digest"]:
        raise ModelError(
            f"{source}: holds only how it differs from its catalogue's {name}, which is not beside "
            "it; load it in its catalogue, and `save` a copy that stands alone"
        )
    return found


def check_size(size: int, source: str) -> None:
    if size > MOST_UNPACKED_BYTES:
        raise ModelError(f"{source}: unpacks to over 1 GiB, the limit for a model")


def unpack_model(stream: IO[bytes], source: str, folder: Path | None = None) -> Model:
    try:
        with zipfile.ZipFile(stream) as archive:
            check_size(size := sum(entry.file_size for entry in archive.infolist()), source)
            header = json.loads(archive.read(HEADER))
            if header["format"] != FORMAT_VERSION:
                raise ModelError(
                    f"{source}: has model format {header['format']}, and this release reads "
                    f"format {FORMAT_VERSION}; upgrade wordseam"
                )
            check_size(size + unpacked_size(archive, header["weights"]), source)
            parts: dict[str, Any] = {}
            shared: dict[str, Any] = {}
            for relation in header["relative_to"]:
                other = relative(relation, source, folder)
                parts |= {name: other.parts[name] for name in relation["same"]}
                shared |= {**other.parts}
            parts |= header["values"] | dict(decode(archive, header["weights"], shared))
            model = Model(header["engine"], parts, {**header["about"]}, {**header["corrections"]})
            vars(model)["digest"] = str(header["digest"])  # Hashing would double the time.
            return model
    except ModelError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        MemoryError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        raise ModelError(
            f"{source}: is not a wordseam model, or is damaged ({error}); give a file written by "
            "`wordseam train`"
        ) from error
