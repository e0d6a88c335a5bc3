"""`wordseam train-all`"""

from typing import Any

import click

from wordseam.catalogue import GENERAL
from wordseam.cli.engine_options import engine_options, given_settings
from wordseam.cli.options import scheduler_option
from wordseam.cli.output import progress_bar
from wordseam.errors import WordseamError

FOLDER = click.Path(exists=True, file_okay=False)


@click.command("train-all")
@click.argument("treebanks", type=FOLDER)
@click.option("-o", "--output", type=click.Path(file_okay=False), required=True, help="A folder.")
@click.option("--base", default=GENERAL, help="A model, `none`, or `new` to train one first.")
@click.option("--word-lists", type=FOLDER, help="Holds LANGUAGE/NAME.txt, such as zh/dict.txt.")
@click.option("--abbreviations", type=FOLDER, help="Holds LANGUAGE.txt.")
@click.option(
    "--other-tests", type=FOLDER, multiple=True, help="More treebanks whose tests no pool may see."
)
@click.option(
    "--pool",
    type=(click.Path(exists=True, dir_okay=False), str, str, str),
    multiple=True,
    metavar="FILE LANGUAGE LICENCE CREDIT",
    help="Another corpus that a language's default may learn from.",
)
@click.option("--compact", is_flag=True, help="Store differences. The files then need each other.")
@click.option("--workers", type=click.IntRange(1), help="Processes.  [default: one a core]")
@scheduler_option
@engine_options
def train_all(treebanks: str, output: str, base: str, **options: Any) -> None:
    """Train and score a model for each treebank in a Universal Dependencies release.

    Run it again to resume. Load the models as FOLDER/NAME, by any name that a built-in one has.

    \b
    Example:
      wordseam train-all ud-treebanks-v2.17 -o models
    """
    from wordseam import cataloguing

    with progress_bar("Training") as progress:
        outcome = cataloguing.train_all(
            treebanks,
            output,
            base=None if base.lower() == "none" else base,
            progress=progress,
            **given_settings(options),
        )
    click.echo(f"{len(outcome.models)} models are in {click.format_filename(output)}.")
    for verdict, reasons in (("Skipped", outcome.skipped), ("Failed", outcome.failed)):
        for name, reason in reasons.items():
            click.echo(f"{verdict} {name}: {reason}")
    if outcome.failed:
        raise WordseamError(f"no model for {', '.join(outcome.failed)}; mend them and run it again")
