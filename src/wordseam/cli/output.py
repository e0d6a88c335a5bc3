"""Prints results."""

import json
import sys
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import click

from wordseam.files import STANDARD_STREAM, write_file

SPOTS_SHOWN = 10


def write_output(pieces: Iterable[bytes | memoryview], output: str) -> None:
    if output != STANDARD_STREAM:
        write_file(output, pieces)
        return
    for piece in pieces:
        sys.stdout.buffer.write(piece)
        sys.stdout.buffer.flush()


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], numeric: Container[int] = ()
) -> None:
    """Nothing is cut short or wrapped, so that `grep` finds whole rows."""
    table = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = (
            cell.rjust(width) if at in numeric else cell.ljust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        click.echo("  ".join(cells).rstrip())


def print_findings(findings: Iterable[Mapping[str, Any]]) -> None:
    """Each is as `Finding.as_dict` gives it."""
    for finding in findings:
        click.echo(f"\n{finding['count']:,} × {finding['problem']}. {finding['advice']}")
        lines: dict[tuple[str, str], list[str]] = {}
        for spot in finding["spots"]:
            lines.setdefault((spot["file"], spot["note"]), []).append(str(spot["line"]))
        for (file, note), numbers in list(lines.items())[:SPOTS_SHOWN]:
            shown = ", ".join(numbers[:5]) + ", …" * (len(numbers) > 5)
            click.echo(f"  {file}, line {shown}{note and ': '}{note}")
        if len(lines) > SPOTS_SHOWN:
            click.echo("  … and more: --json lists all.")


def print_scores(scores: Mapping[str, Any]) -> None:
    """`scores` is as `Scores.as_dict` gives it."""
    click.echo(f"{'':10}{'precision':>10}{'recall':>9}{'F1':>9}")
    for level in ("tokens", "sentences", "words"):
        click.echo("{:10}{precision:10.2f}{recall:9.2f}{f1:9.2f}".format(level, **scores[level]))
    line = "characters: accuracy {accuracy:.3f}, error rate {error_rate:.3f}"
    click.echo(line.format(**scores["characters"]))
    click.echo(scores["signature"])


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Shown on a terminal only. Takes the share that is done."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=1)
        yield lambda share: bar.update(task, completed=share)
