"""Reading lines from users' files, and writing files without losing what was there."""

import bz2
import gzip
import io
import lzma
import os
import re
import shutil
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any

from wordseam.errors import FormatError, WordseamError

StrPath = str | os.PathLike[str]

STANDARD_STREAM = "-"
COMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
UNDECODED_BYTE = re.compile("[\udc80-\udcff]")


def display_name(path: StrPath) -> str:
    """The path as valid text, whatever bytes it is made of."""
    return (
        "standard input" if path == STANDARD_STREAM else os.fsencode(path).decode(errors="replace")
    )


def content_suffix(path: StrPath) -> str:
    """The lower-case extension, looking through that of a compressor."""
    name = Path(os.fspath(path).lower())
    return (name.with_suffix("") if name.suffix in COMPRESSORS else name).suffix


def through_compressor(path: StrPath, stream: IO[bytes], mode: str) -> AbstractContextManager[Any]:
    compressor = COMPRESSORS.get(Path(path).suffix.lower())
    return compressor(stream, mode) if compressor else nullcontext(stream)


def read_lines(path: StrPath) -> Iterator[str]:
    """The lines of a UTF-8 file, with their line breaks as they are."""
    name = display_name(path)
    source = nullcontext(sys.stdin.buffer) if path == STANDARD_STREAM else Path(path).open("rb")  # noqa: SIM115
    with source as stored, through_compressor(path, stored, "rb") as stream:
        lines = io.TextIOWrapper(stream, "utf-8", errors="surrogateescape", newline="")
        try:
            for number, line in enumerate(lines, 1):
                if not line.isascii() and (bad := UNDECODED_BYTE.search(line)):
                    raise FormatError.at(
                        name,
                        number,
                        f"byte 0x{ord(bad[0]) & 0xFF:02X} in column {bad.start() + 1} is not "
                        "UTF-8; save the file as UTF-8",
                    )
                yield line
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            raise WordseamError(
                f"{name}: cannot be read ({error}); check that it is whole, and compressed as its "
                "name says"
            ) from error
        finally:
            if not stream.closed:
                lines.detach()


def read_text(path: StrPath) -> str:
    return "".join(read_lines(path))


@contextmanager
def replacing(path: StrPath) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it is written whole."""
    given = Path(path)
    if given.exists() and not given.is_file():
        # A device or a pipe has no content to lose, and must not be renamed over.
        with given.open("wb") as stream:
            yield stream
        return
    target = given.resolve()
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        if error.filename == str(draft):
            error.filename = os.fspath(path)
        raise
    finally:
        draft.unlink(missing_ok=True)
