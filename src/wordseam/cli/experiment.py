"""`wordseam experiment`"""

from pathlib import Path
from typing import Any

import click

from wordseam.cli.engine_options import engine_options, given_settings
from wordseam.cli.options import corpus_options, scheduler_option
from wordseam.cli.output import progress_bar

NAMES = ("treebanks", "cross", "curves", "expressions", "transitions")


@click.command()
@click.argument("name", type=click.Choice(NAMES), metavar="NAME")
@click.argument("data", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="The folder for tables, figures and finished jobs.",
)
@click.option(
    "--text",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="expressions: the raw text to look in.",
)
@click.option("--largest", type=click.IntRange(1), default=20, help="curves: how many treebanks.")
@click.option("--workers", type=click.IntRange(1), help="Processes.  [default: one a core]")
@scheduler_option
@corpus_options
@engine_options
def experiment(
    name: str,
    data: tuple[Path, ...],
    output: Path,
    text: Path | None,
    largest: int,
    workers: int | None,
    scheduler: str | None,
    format: str | None,
    joiner: str,
    raw: tuple[str, ...],
    encoding: str | None,
    engine: str,
    seed: int,
    **settings: Any,
) -> None:
    """Run one of the papers' experiments. Run it again to resume.

    \b
    NAME         DATA
    treebanks    treebank folders, or a folder of them: each against the baseline
    cross        the same: each model on the other treebanks of its language
    curves       the same: recall by the size of the training set
    expressions  PARSEME files, or their folder: how many expressions --text holds
    transitions  corpus files, or a folder of X.tokens.txt and X.raw.txt: 10-fold tests

    \b
    Example:
      wordseam experiment treebanks ud-treebanks-v2.1 --engine crf -o results
    """
    from wordseam.cluster import on_cluster
    from wordseam.corpus import Reading
    from wordseam.experiments.running import run_experiment
    from wordseam.experiments.study import Learner, Study

    with on_cluster(scheduler), progress_bar(name.capitalize()) as progress:
        learner = Learner(engine, given_settings(settings), seed)
        study = Study(output, learner, workers or -1, progress)
        written = run_experiment(
            name, data, study, Reading(format, joiner, raw, encoding), text, largest
        )
    for path in written:
        click.echo(click.format_filename(path))
