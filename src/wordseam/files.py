"""Reading text from users' files, and writing files without losing what was there."""

import bz2
import codecs
import errno
import gzip
import io
import lzma
import math
import os
import shutil
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

from wordseam._kernel import line_breaks
from wordseam.errors import FormatError, WordseamError

StrPath = str | os.PathLike[str]

STANDARD_STREAM = "-"
COMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
BLOCK_BYTES = 1 << 17
DRAFT_NAME = 50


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


class Encoded(str):
    """The path of a file that is not in UTF-8."""

    encoding: str


def in_encoding(path: StrPath, encoding: str | None) -> StrPath:
    if encoding is None:
        return path
    try:
        "".encode(encoding)
        codecs.getincrementaldecoder(encoding)
    except (LookupError, ValueError) as error:
        raise WordseamError(
            f"there is no encoding {encoding!r}; name one like utf-16, cp1252 or gb18030"
        ) from error
    marked = Encoded(os.fspath(path))
    marked.encoding = encoding
    return marked


def read_blocks(path: StrPath) -> Iterator[str]:
    """A file's text. From a pipe, each block comes as soon as it is there."""
    encoding = path.encoding if isinstance(path, Encoded) else "UTF-8"
    decoder = codecs.getincrementaldecoder(encoding)()
    place = Place()
    for data in chain(read_bytes(path), [b""]):
        problem = ""
        try:
            block = decoder.decode(data, final=not data)
        except UnicodeDecodeError as error:
            place.pass_over(error.object[: error.start].decode(error.encoding, "ignore"))
            problem = f"byte 0x{error.object[error.start]:02X} in column {place.column} is not"
        except UnicodeError as error:
            problem = f"{error}, so it is not"
        # UTF-16 without its mark can pass for UTF-8 in which every other character is NUL.
        if not problem and (place.line, place.column) == (1, 1) and is_half_nul(block[:200]):
            problem = "is full of NUL characters, as UTF-16 is when it is read as"
        if problem:
            advice = "name the file's encoding with --encoding"
            raise FormatError.at(display_name(path), place.line, f"{problem} {encoding}; {advice}")
        place.pass_over(block)
        yield block


def is_half_nul(text: str) -> bool:
    return text.count("\0") >= max(len(text) // 3, 3)


@dataclass
class Place:
    line: int = 1
    column: int = 1
    is_after_return: bool = False

    def pass_over(self, text: str) -> None:
        self.line += line_breaks(text) - (self.is_after_return and text.startswith("\n"))
        line_start = max(text.rfind("\n"), text.rfind("\r")) + 1
        self.column = len(text) - line_start + (1 if line_start else self.column)
        self.is_after_return = text.endswith("\r")


def read_bytes(path: StrPath) -> Iterator[bytes]:
    source: Any = nullcontext(sys.stdin.buffer)
    if path != STANDARD_STREAM:
        source = Path(path).open("rb")  # noqa: SIM115
    with source as stored, through_compressor(path, stored, "rb") as stream:
        # A decompressor's `read1` gives only a few kilobytes.
        read = stream.read1 if stream is stored else stream.read
        try:
            yield from iter(partial(read, BLOCK_BYTES), b"")
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            raise WordseamError(
                f"{display_name(path)}: cannot be read ({error}); check that it is whole, and "
                "compressed as its name says"
            ) from error


def by_lines(blocks: Iterable[str], longest: float = math.inf) -> Iterator[str]:
    """The same text in blocks that end with a line, unless it is longer than this, or the last."""
    held: list[str] = []
    size = 0
    for block in blocks:
        cut = max(block.rfind("\n"), block.rfind("\r", 0, -1)) + 1
        if not cut and size + len(block) >= longest and not block.endswith("\r"):
            cut = len(block)
        if cut:
            yield "".join([*held, block[:cut]])
            held, size = [], 0
        if cut < len(block):
            held.append(block[cut:])
            size += len(block) - cut
    if held:
        yield "".join(held)


def lines_of(text: str) -> Iterator[str]:
    """With their line breaks as they are."""
    return io.StringIO(text, newline="")


def read_lines(path: StrPath) -> Iterator[str]:
    return chain.from_iterable(map(lines_of, by_lines(read_blocks(path))))


def read_text(path: StrPath) -> str:
    return "".join(read_blocks(path))


def write_file(path: StrPath, pieces: Iterable[bytes | memoryview]) -> None:
    """Whole or not at all, and compressed as its name says."""
    with replacing(path) as stored, through_compressor(path, stored, "wb") as stream:
        stream.writelines(pieces)


def remove_drafts(paths: Iterable[Path]) -> None:
    """Removes what `replacing` left beside these files in a process that was killed."""
    wanted = {(path.parent, path.name[:DRAFT_NAME]) for path in map(Path.resolve, paths)}
    for folder in {folder for folder, _ in wanted}:
        for draft in folder.glob(".*.????????.part"):
            if (folder, draft.name[1 : -len(".01234567.part")]) in wanted:
                draft.unlink(missing_ok=True)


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
    draft = target.with_name(f".{target.name[:DRAFT_NAME]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        if error.filename == str(draft) or error.errno in (errno.ENOSPC, errno.EFBIG):
            error.filename = os.fspath(path)
        raise
    finally:
        draft.unlink(missing_ok=True)
