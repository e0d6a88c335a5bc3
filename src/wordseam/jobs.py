"""Jobs whose results are kept in a folder, so that a rerun does only what is left."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordseam.cluster import run_jobs
from wordseam.document import Document
from wordseam.files import write_file
from wordseam.version import VERSION


@dataclass(frozen=True)
class Jobs:
    folder: Path
    workers: int = -1
    progress: Callable[[float], None] = lambda share_done: None

    def run(
        self,
        work: Callable[..., Any],
        jobs: Sequence[tuple[Any, ...]],
        still_holds: Callable[[Any], bool] = lambda result: True,
    ) -> list[Any]:
        """Each job's result, through JSON. One finished on the same input is not redone."""
        self.folder.mkdir(parents=True, exist_ok=True)
        digests: dict[Path, str] = {}
        paths = [self.folder / f"{job_key(work, job, digests)}.json" for job in jobs]
        waiting = {
            path: job
            for path, job in zip(paths, jobs, strict=True)
            if not (path.exists() and still_holds(json.loads(path.read_bytes())))
        }
        tasks = [(work, job, path) for path, job in waiting.items()]
        for path, result in run_jobs(run_job, tasks, self.workers, self.progress):
            write_file(path, [result])
        return [json.loads(path.read_bytes()) for path in paths]


def run_job(work: Callable[..., Any], job: tuple[Any, ...], path: Path) -> tuple[Path, bytes]:
    return path, json.dumps(work(*job)).encode()


def file_digest(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError:  # The job will report it.
        return ""


def job_key(work: Callable[..., Any], job: tuple[Any, ...], digests: dict[Path, str]) -> str:
    def identity(value: Any) -> Any:
        """Stands for an argument. Files and documents count by their content."""
        if isinstance(value, Path) and value.is_dir():
            return [value.name, *sorted(each for each in value.iterdir() if each.is_file())]
        if isinstance(value, Path):
            return digests.get(value) or digests.setdefault(value, file_digest(value))
        if isinstance(value, Document):
            content = value.text.encode(errors="replace") + value.spans.tobytes()
            return hashlib.sha256(content + value.sentence_ends.tobytes()).hexdigest()
        return {name: getattr(value, name) for name in value.__dataclass_fields__}

    described = json.dumps(
        [VERSION, work.__module__, work.__name__, job], default=identity, sort_keys=True
    )
    return hashlib.sha256(described.encode()).hexdigest()[:24]
