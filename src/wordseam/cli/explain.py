"""`wordseam explain`"""

import os
from dataclasses import asdict

import click

from wordseam import formats, tools
from wordseam.cli.options import (
    as_typed,
    encoding_option,
    json_option,
    output_option,
    refuse_overwriting,
    tokenizer_options,
)
from wordseam.cli.output import print_json, write_output
from wordseam.document import BLANKS
from wordseam.engines.linear.explanation import Decision
from wordseam.files import STANDARD_STREAM, display_name, in_encoding, read_blocks
from wordseam.formats.mistaken import checked_as_text
from wordseam.formats.writing import Writer
from wordseam.tokenizer import Tokenizer

CONTEXT = 15
VERDICTS = {
    "tokens": ("one token", "token ends"),
    "sentences": ("sentence goes on", "sentence ends"),
    "words": ("one word", "words"),
}


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.option("-n", "--count", type=click.IntRange(1), default=100, help="For files: sentences.")
@click.option("--to", type=click.Choice(formats.WRITABLE), default="conllu", help="For files.")
@encoding_option
@output_option
@json_option
@tokenizer_options
def explain(
    text: tuple[str, ...],
    count: int,
    to: str,
    encoding: str | None,
    output: str,
    as_json: bool,
    tokenizer: Tokenizer,
) -> None:
    """Show each decision in TEXT, its confidence, and the features behind it.

    If TEXT names files, or is -, write their least certain sentences instead, as a corpus to
    correct and to train on with --base.

    \b
    Examples:
      wordseam explain -m en "Dr. Lee's e-mail came. It's long."
      wordseam explain -m en articles/*.txt -n 200 -o doubtful.conllu
    """
    are_files = [each == STANDARD_STREAM or os.path.exists(each) for each in text]  # noqa: PTH110
    if all(are_files) or output != STANDARD_STREAM:
        refuse_overwriting(output, text)
        texts = (
            checked_as_text(read_blocks(in_encoding(each, encoding)), display_name(each))
            for each in text
        )
        sentences = tools.least_certain(tokenizer, texts, count)
        write_output(Writer("jsonl" if as_json else to).write([[sentences]]), output)
        return
    joined = as_typed(" ".join(text))
    decisions = tools.explain(tokenizer, joined)
    if as_json:
        print_json([asdict(each) for each in decisions])
        return
    click.echo(f"{tokenizer(joined)}\n")
    for decision in decisions:
        show(decision, joined)


def show(decision: Decision, text: str) -> None:
    at = decision.offset
    place = BLANKS.sub(" ", f"{text[max(at - CONTEXT, 0) : at]}‸{text[at : at + CONTEXT]}")
    verdict = " ".join((VERDICTS[decision.level][decision.is_split], *decision.words))
    sureness = f"{min(decision.confidence, 0.999):.1%}, " if decision.features else ""
    click.echo(f"{place}  ->  {verdict} ({sureness}{decision.reason})")
    for feature in decision.features:
        click.echo(f"    {feature.weight:+.2f}  {feature.description}")
