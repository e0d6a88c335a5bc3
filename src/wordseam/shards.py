"""Tokenizes many files into a folder, each whole or not at all, and resumes where it stopped."""

import json
import os
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

from wordseam.cluster import on_cluster, run_jobs
from wordseam.conversion import Conversion
from wordseam.errors import WordseamError
from wordseam.files import (
    COMPRESSORS,
    StrPath,
    display_name,
    remove_drafts,
    write_file,
)
from wordseam.tokenizer import Tokenizer
from wordseam.version import VERSION

STAMPS = ".wordseam"


class Shard(NamedTuple):
    source: Path
    target: Path
    stamp: Path
    """Says what `target` was made from, so that another input or option makes it again."""
    recipe: bytes

    def is_finished(self) -> bool:
        return (
            self.target.exists() and self.stamp.exists() and self.stamp.read_bytes() == self.recipe
        )


def tokenize_files(
    tokenizer: Tokenizer,
    files: Iterable[StrPath],
    folder: StrPath,
    *,
    scheduler: str | None = None,
    progress: Callable[[float], None] = lambda share_done: None,
    **options: Any,
) -> list[Path]:
    """Returns the outputs. `options` are the command's, such as `to`, `field` and `workers`.

    With the address of a Dask `scheduler`, each file is a job for its workers, which must see the
    same paths. A file that fails does not stop the others.
    """
    conversion = Conversion(**options)
    shards = plan(tokenizer, list(files), Path(folder).absolute(), conversion)
    jobs = [(tokenizer, conversion, shard) for shard in shards if not shard.is_finished()]
    with on_cluster(scheduler):
        problems = sorted(filter(None, run_jobs(make, jobs, 1, progress)))
    remove_drafts(path for _, _, shard in jobs for path in (shard.target, shard.stamp))
    if problems:
        raise WordseamError(f"{problems[0]} ({len(problems)} of {len(shards)} files failed)")
    return [shard.target for shard in shards]


def plan(
    tokenizer: Tokenizer, files: list[StrPath], folder: Path, conversion: Conversion
) -> list[Shard]:
    sources = list(dict.fromkeys(Path(os.path.abspath(file)) for file in files))  # noqa: PTH100
    if not sources:
        raise WordseamError("an output folder needs input files; name at least one")
    root = os.path.commonpath([source.parent for source in sources])
    settings = [
        VERSION,
        tokenizer.model.digest,
        tokenizer.model.corrections,
        tokenizer.newline,
        tokenizer.pretokenized,
        asdict(replace(conversion, workers=1)),
    ]
    shards = []
    for source in sources:
        status, name = source.stat(), output_name(source.relative_to(root), conversion)
        recipe = json.dumps([str(source), status.st_size, status.st_mtime_ns, settings])
        shards.append(Shard(source, folder / name, folder / STAMPS / name, recipe.encode()))
    if both := {each.resolve() for each in sources} & {each.target.resolve() for each in shards}:
        raise WordseamError(f"{display_name(min(both))}: is also an input; give another folder")
    return shards


def output_name(name: Path, conversion: Conversion) -> Path:
    """`a.txt.gz` gives `a.txt.conllu.gz`."""
    ending = conversion.to if conversion.field is None else "jsonl"
    if name.suffix.lower() in COMPRESSORS:
        return name.with_suffix(f".{ending}{name.suffix}")
    return name.with_name(f"{name.name}.{ending}")


def make(tokenizer: Tokenizer, conversion: Conversion, shard: Shard) -> str:
    """Returns what is wrong with the input, if anything."""
    for path in (shard.target, shard.stamp):
        path.parent.mkdir(parents=True, exist_ok=True)
    shard.stamp.unlink(missing_ok=True)
    try:
        write_file(shard.target, conversion.run(tokenizer, [shard.source]))
    except WordseamError as error:
        return str(error)
    shard.stamp.write_bytes(shard.recipe)
    return ""
