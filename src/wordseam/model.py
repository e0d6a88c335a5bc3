"""A model is data only, stored as a ZIP of JSON, text and NumPy arrays. See docs/models.md."""

import hashlib
import io
import json
import tokenize
import zipfile
import zlib
from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

import numpy as np

from wordseam.errors import ModelError
from wordseam.files import StrPath, display_name, replacing
from wordseam.packing import Parts, decoders, encode, is_weights, unpacked_size

FORMAT_VERSION = 1
SUFFIX = ".wordseam"
HEADER = "model.json"
MOST_UNPACKED_BYTES = 1 << 28
# Parsed, JSON takes many times its size.
MOST_HEADER_BYTES = 1 << 25
BUILT_IN_FOLDER = Path(__file__).resolve().with_name("models")


@dataclass(frozen=True, eq=False)
class Model:
    engine: str
    parts: Mapping[str, Any]
    """What the engine learned: arrays, long strings and JSON values, by name."""
    about: Mapping[str, Any] = field(default_factory=dict)
    """Name, settings, training data, licence, credit and scores."""
    corrections: Mapping[str, Any] = field(default_factory=dict)
    is_built_in: bool = False
    """Such a model was checked when it was built, so its parts can wait until they are used."""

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

    def to_bytes(self, relative_to: Mapping[str, "Model"] | None = None, level: int = 3) -> bytes:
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
        arrays = sum(part.nbytes for part in own.values() if isinstance(part, np.ndarray))
        texts = sum(
            len(part.encode(errors="replace")) for part in own.values() if isinstance(part, str)
        )
        # A file that could not be opened again must not be written.
        size = sum(map(len, members.values())) + arrays + texts
        check_size(size, len(members[HEADER]), "this model")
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


def read_model(path: StrPath, is_shared: bool = False) -> Model:
    folder = Path(path).resolve().parent
    with Path(path).open("rb") as stream:
        # A built-in model is unpacked after its file is closed.
        kept = io.BytesIO(stream.read()) if folder == BUILT_IN_FOLDER else stream
        return unpack_model(kept, display_name(path), folder, is_shared)


def read_shared(path: Path) -> Model:
    """Opens a model that others are stored relative to, once."""
    status = path.stat()
    return read_version(path, status.st_mtime_ns, status.st_size, status.st_ino)


@lru_cache(maxsize=3)
def read_version(path: Path, *version: int) -> Model:
    return read_model(path, is_shared=True)


def relative(relation: Mapping[str, Any], source: str, folder: Path | None) -> Model:
    name = Path(relation["name"]).name + SUFFIX
    found = read_shared(folder / name) if folder and (folder / name).is_file() else None
    if found is None or found.digest != relation["digest"]:
        raise ModelError(
            f"{source}: holds only how it differs from its catalogue's {name}, which is not beside "
            "it; load it in its catalogue, and `save` a copy that stands alone"
        )
    return found


def check_size(size: int, header_size: int, source: str) -> None:
    if size > MOST_UNPACKED_BYTES:
        raise ModelError(f"{source}: unpacks to over 256 MiB, the limit for a model")
    if header_size > MOST_HEADER_BYTES:
        raise ModelError(f"{source}: has a header of over 32 MiB, the limit for a model")


def read_header(archive: zipfile.ZipFile, source: str) -> Any:
    """Proves first that the archive is safe to unpack."""
    size = sum(entry.file_size for entry in archive.infolist())
    check_size(size, archive.getinfo(HEADER).file_size, source)
    if any(each.compress_type not in (0, zipfile.ZIP_DEFLATED) for each in archive.infolist()):
        raise ValueError("a member is compressed in an unknown way")
    header = json.loads(archive.read(HEADER))
    if header["format"] != FORMAT_VERSION:
        raise ModelError(
            f"{source}: has model format {header['format']}, and this release reads "
            f"format {FORMAT_VERSION}; upgrade wordseam"
        )
    check_size(size + unpacked_size(archive, header["weights"]), 0, source)
    return header


def check_labels(model: Model) -> None:
    """The parts of `about` and `corrections` that loading reads."""
    texts = [model.engine, *(model.about.get(key, "") for key in ("name", "licence", "credit"))]
    lists = model.corrections.values()
    if not all(isinstance(each, list) for each in lists) or not all(
        isinstance(each, str) for each in chain(texts, *lists)
    ):
        raise ValueError("its name, terms or corrections are not text")


def unpack_model(
    stream: IO[bytes], source: str, folder: Path | None = None, is_shared: bool = False
) -> Model:
    try:
        archive = zipfile.ZipFile(stream)
        header = read_header(archive, source)
        inherited: dict[str, Callable[[], Any]] = {}
        shared: ChainMap[str, Any] = ChainMap()
        for relation in header["relative_to"]:
            other = relative(relation, source, None if is_shared else folder).parts
            inherited |= {name: partial(other.__getitem__, name) for name in relation["same"]}
            shared = shared.new_child(other)  # type: ignore[arg-type]
        parts = Parts(header["values"], inherited | decoders(archive, header["weights"], shared))
        model = Model(header["engine"], parts, {**header["about"]}, {**header["corrections"]})
        if folder == BUILT_IN_FOLDER:
            model = replace(model, is_built_in=True)
            vars(model)["digest"] = header["digest"]
        else:
            model = replace(model, parts={**parts})
            if model.digest != header["digest"]:
                raise ValueError("its content has been altered")
        check_labels(model)
        return model
    except ModelError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        ArithmeticError,
        AttributeError,
        EOFError,
        OSError,
        SyntaxError,
        tokenize.TokenError,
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
