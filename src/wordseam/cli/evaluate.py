"""`wordseam evaluate`"""

import click

import wordseam
from wordseam.cli.options import INPUT, corpus_options, json_option, tokenizer_options
from wordseam.cli.output import print_json, print_scores


@click.command()
@click.argument("gold", nargs=-1, required=True, type=INPUT)
@corpus_options
@json_option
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
        print_json(scores)
    else:
        print_scores(scores)
