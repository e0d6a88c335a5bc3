"""What every experiment shares: resumable jobs, and tables in an output folder."""

import csv
import hashlib
import io
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wordseam.cluster import run_jobs
from wordseam.document import Document
from wordseam.files import write_file
from wordseam.tokenizer import Tokenizer
from wordseam.training import train
from wordseam.version import VERSION

Row = dict[str, Any]


@dataclass(frozen=True)
class Learner:
    """An engine with its settings. It starts from no base, which may have seen any treebank."""

    engine: str = "linear"
    settings: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 0

    def train(self, corpus: Document) -> Tokenizer:
        # Jobs already run side by side.
        settings = {**self.settings, "workers": 1} if self.engine == "crf" else self.settings
        return train(
            corpus, engine=self.engine, base=None, validate=False, seed=self.seed, **settings
        )


@dataclass(frozen=True)
class Study:
    folder: Path
    learner: Learner = field(default_factory=Learner)
    workers: int = -1
    progress: Callable[[float], None] = lambda share_done: None

    def run(self, work: Callable[..., Any], jobs: Sequence[tuple[Any, ...]]) -> list[Any]:
        """Each job's result. One that an earlier run finished on the same input is not redone."""
        (self.folder / "jobs").mkdir(parents=True, exist_ok=True)
        paths = [self.folder / "jobs" / f"{job_key(work, job)}.json" for job in jobs]
        waiting = {path: job for path, job in zip(paths, jobs, strict=True) if not path.exists()}
        numbered = [(work, job, number) for number, job in enumerate(waiting.values())]
        order = list(waiting)
        for number, result in run_jobs(run_job, numbered, self.workers, self.progress):
            write_file(order[number], [result])
        return [json.loads(path.read_bytes()) for path in paths]

    def write_table(self, name: str, rows: Iterable[Row]) -> Path:
        rows = list(rows)
        text = io.StringIO()
        writer = csv.DictWriter(text, list(rows[0]), dialect="excel-tab", lineterminator="\n")
        writer.writeheader()
        writer.writerows({column: cell(value) for column, value in row.items()} for row in rows)
        write_file(path := self.folder / f"{name}.tsv", [text.getvalue().encode(errors="replace")])
        return path


def run_job(work: Callable[..., Any], job: tuple[Any, ...], number: int) -> tuple[int, bytes]:
    return number, json.dumps(work(*job)).encode()


def job_key(work: Callable[..., Any], job: tuple[Any, ...]) -> str:
    described = json.dumps(
        [VERSION, work.__module__, work.__name__, job], default=identity, sort_keys=True
    )
    return hashlib.sha256(described.encode()).hexdigest()[:24]


def identity(value: Any) -> Any:
    """Stands for a job's argument in its key. Files and documents count by their content."""
    if isinstance(value, Path) and value.is_dir():
        return [value.name, *sorted(each for each in value.iterdir() if each.is_file())]
    if isinstance(value, Path):
        with value.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    if isinstance(value, Document):
        content = value.text.encode(errors="replace") + value.spans.tobytes()
        return hashlib.sha256(content + value.sentence_ends.tobytes()).hexdigest()
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def cell(value: Any) -> Any:
    if isinstance(value, float):
        return f"{value:.2e}" if 0 < abs(value) < 0.005 else f"{value:.2f}"
    # A spreadsheet would run such a name as a formula.
    return "'" + value if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value
