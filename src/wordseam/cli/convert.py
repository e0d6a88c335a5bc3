"""`wordseam convert`"""

import click

from wordseam import corpus as corpora
from wordseam import formats
from wordseam.cli.options import INPUT, corpus_options, output_options, refuse_overwriting
from wordseam.cli.output import write_output
from wordseam.formats.writing import Writer


@click.command()
@click.argument("corpus", nargs=-1, required=True, type=INPUT)
@click.option("--to", type=click.Choice(formats.WRITABLE), default="conllu")
@corpus_options
@output_options
def convert(
    corpus: tuple[str, ...],
    to: str,
    format: str | None,
    joiner: str,
    raw: tuple[str, ...],
    encoding: str | None,
    words: bool,
    output: str,
) -> None:
    """Write a tokenized CORPUS in another format. Its text and segmentation are all that is kept.

    \b
    Example:
      wordseam convert tokens.txt --from vertical --raw text.txt --to conllu
    """
    refuse_overwriting(output, [*corpus, *raw])
    reading = corpora.Reading(
        format, joiner, raw, encoding, respace=format in formats.WITHOUT_SPACING
    )
    documents = corpora.with_spacing(
        corpora.documents(corpus, reading, may_be_withheld=True), reading
    )
    write_output(Writer(to, words, joiner or "_").write([each] for each in documents), output)
