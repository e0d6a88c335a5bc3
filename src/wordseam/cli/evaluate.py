"""`wordseam evaluate`"""

import json

import click

import wordseam
from wordseam.cli.options import INPUT, corpus_options, tokenizer_options
from wordseam.cli.output import print_scores


@click.command()
@click.argument("gold", nargs=-1, required=True, type=INPUT)
@corpus_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the counts.")
@tokenizer_options
def evaluate(
    gold: tuple[str, ...],
    format: str | None,
    joiner: str,
    raw: tuple[str, ...],
    as_json: bool,
    tokenizer: wordseam.Tokenizer,
) -> None:
    """Score a model on a tokenized GOLD corpus, as the CoNLL 2018 shared task does.

    \b
    Example:
      wordseam evaluate en_ewt-ud-test.conllu -m en
    """
    scores = wordseam.evaluate(tokenizer, gold, format, joiner=joiner, raw=raw).as_dict()
    if as_json:
        click.echo(json.dumps(scores, indent=2))
    else:
        print_scores(scores)
