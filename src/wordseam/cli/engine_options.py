"""The options that choose an engine and its settings."""

from typing import Any

import click

from wordseam.cli.options import INPUT, with_options
from wordseam.engines import TRAINABLE
from wordseam.files import in_encoding, read_text

engine_options = with_options(
    click.option("--engine", type=click.Choice(list(TRAINABLE)), default="linear"),
    click.option("--seed", default=0),
    click.option(
        "--template",
        help="crf: one, like n2-w4-code-category-bigrams, or a grid to search.  "
        "[default: n1..3-w1..8-code-category?-elman?-bigrams]",
    ),
    click.option(
        "--search",
        type=click.Choice(("halving", "full", "early-stop")),
        help="crf: how to search the grid.  [default: halving]",
    ),
    click.option("--patience", type=int, help="crf: templates without gain before an early stop."),
    click.option("--folds", type=int, help="crf: folds of the search's cross-validation."),
    click.option("--sample", type=int, help="crf: the most characters that the search uses."),
    click.option("--sentence-starts", is_flag=True, default=None, help="crf: label sentences too."),
    click.option("--elman-units", type=int, help="crf: size of the Elman network's hidden layer."),
    click.option("--elman-budget", type=int, help="crf: characters that the network reads."),
    click.option("--elman-text", type=INPUT, help="crf: raw text for it, in place of the corpus."),
    click.option("--smoothing", type=float, help="naive-bayes: added to each count."),
    click.option("--rounds", type=int, help="adaboost: the number of stumps."),
)


def given_settings(options: dict[str, Any]) -> dict[str, Any]:
    """Only those that the user gave, so that each default stands once, in its engine."""
    settings = {name: value for name, value in options.items() if value is not None}
    if "elman_text" in settings:
        settings["elman_text"] = read_text(
            in_encoding(settings["elman_text"], options.get("encoding"))
        )
    return settings
