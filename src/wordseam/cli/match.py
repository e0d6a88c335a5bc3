"""`wordseam match`"""

from typing import Any

import click

from wordseam import tools
from wordseam.cli.options import (
    INPUT,
    catalogue_option,
    commercial_option,
    corpus_options,
    json_option,
)
from wordseam.cli.output import print_json, print_table
from wordseam.scoring import LEVELS

DETAILED = 3


@click.command()
@click.argument("corpus", nargs=-1, required=True, type=INPUT)
@corpus_options
@click.option("--top", type=click.IntRange(1), default=10, help="How many models to list.")
@commercial_option
@catalogue_option
@json_option
def match(corpus: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """List the models that tokenize most like CORPUS, and how the best differ from it.

    \b
    Example:
      wordseam match my-corpus.conllu
    """
    matches = tools.match(corpus, **options)
    if as_json:
        print_json([each.as_dict() for each in matches])
        return
    rows = [
        [
            each.name + " *" * ("seen_in_training" in each.scores.signature),
            *(f"{getattr(each.scores, level).f1:.2f}" for level in LEVELS),
            each.licence,
        ]
        for each in matches
    ]
    print_table(("Model", "Tokens", "Sentences", "Words", "Licence"), rows, numeric=range(1, 4))
    if any(row[0].endswith("*") for row in rows):
        click.echo("* was trained on some of this corpus.")
    for each in matches[:DETAILED]:
        click.echo(
            f"\n{each.name}, unlike the corpus:" if each.differences else f"\n{each.name} agrees."
        )
        for difference in each.differences:
            example = difference.examples[0]
            theirs, ours = " | ".join(example.model), " | ".join(example.corpus)
            click.echo(f"  {difference.count:5} × {difference.kind}: {theirs!r} for {ours!r}")
