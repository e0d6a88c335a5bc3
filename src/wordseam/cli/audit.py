"""`wordseam audit`"""

from typing import Any

import click

from wordseam import tools
from wordseam.cli.options import INPUT, json_option, reading_options
from wordseam.cli.output import print_findings, print_json


@click.command()
@click.argument("corpus", nargs=-1, required=True, type=click.Path(allow_dash=True))
@click.option(
    "--test", type=INPUT, multiple=True, help="A test file.  [default: those named like one]"
)
@reading_options
@json_option
def audit(corpus: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Report what in CORPUS, files or a treebank's folder, would spoil training or its scores.

    \b
    Example:
      wordseam audit train.conllu --test test.conllu
    """
    findings = [each.as_dict() for each in tools.audit(corpus, **options)]
    if as_json:
        print_json(findings)
    elif findings:
        print_findings(findings)
    else:
        click.echo("Nothing found.")
