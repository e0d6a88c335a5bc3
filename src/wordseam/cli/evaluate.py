"""`wordseam evaluate`"""

from typing import Any

import click

import wordseam
from wordseam.cli.options import (
    INPUT,
    corpus_options,
    json_option,
    refuse_overwriting,
    several_tokenizer_options,
)
from wordseam.cli.output import print_json, print_scores


@click.command()
@click.argument("gold", nargs=-1, required=True, type=INPUT)
@corpus_options
@json_option
@click.option(
    "--report", "output", type=click.Path(dir_okay=False), help="Also write this HTML page."
)
@several_tokenizer_options
def evaluate(
    gold: tuple[str, ...],
    as_json: bool,
    output: str | None,
    tokenizers: list[wordseam.Tokenizer],
    **reading: Any,
) -> None:
    """Score a model, or compare two, on a GOLD corpus, as the CoNLL 2018 shared task does.

    \b
    Examples:
      wordseam evaluate en_ewt-ud-test.conllu -m en
      wordseam evaluate gold.conllu -m en -m my.wordseam --report errors.html
    """
    if len(tokenizers) == 1 and output is None:
        scores = wordseam.evaluate(tokenizers[0], gold, **reading).as_dict()
        (print_json if as_json else print_scores)(scores)
        return
    from wordseam.tools import compare

    refuse_overwriting(output, [*gold, *reading["raw"]])
    comparison = compare(tokenizers, gold, **reading)
    if output is not None:
        comparison.save(output)
    if as_json:
        print_json(
            comparison.as_dict() if comparison.p_values else comparison.results[0].scores.as_dict()
        )
        return
    for result in comparison.results:
        print_scores(result.scores.as_dict())
    for level, p in comparison.p_values.items():
        click.echo(f"The difference in {level}: p = {p:.3f}")
