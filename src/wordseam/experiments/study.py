"""What every experiment shares: resumable jobs, and tables in an output folder."""

import csv
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wordseam.document import Document
from wordseam.engines import in_one_process
from wordseam.files import write_file
from wordseam.jobs import Jobs
from wordseam.tokenizer import Tokenizer
from wordseam.training import train

Row = dict[str, Any]


@dataclass(frozen=True)
class Learner:
    """An engine with its settings. It starts from no base, which may have seen any treebank."""

    engine: str = "linear"
    settings: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 0

    def train(self, corpus: Document) -> Tokenizer:
        settings = in_one_process(self.engine, self.settings)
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
        return Jobs(self.folder / "jobs", self.workers, self.progress).run(work, jobs)

    def write_table(self, name: str, rows: Iterable[Row]) -> Path:
        rows = list(rows)
        text = io.StringIO()
        writer = csv.DictWriter(text, list(rows[0]), dialect="excel-tab", lineterminator="\n")
        writer.writeheader()
        writer.writerows({column: cell(value) for column, value in row.items()} for row in rows)
        write_file(path := self.folder / f"{name}.tsv", [text.getvalue().encode(errors="replace")])
        return path


def cell(value: Any) -> Any:
    if isinstance(value, float):
        return f"{value:.2e}" if 0 < abs(value) < 0.005 else f"{value:.2f}"
    # A spreadsheet would run such a name as a formula.
    return "'" + value if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value
