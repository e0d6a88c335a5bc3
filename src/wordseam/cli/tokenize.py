"""`wordseam tokenize`"""

import click

from wordseam import formats
from wordseam.cli.options import INPUT, output_options, refuse_overwriting, tokenizer_options
from wordseam.cli.output import write_text
from wordseam.files import STANDARD_STREAM, display_name, read_lines
from wordseam.formats.plain import token_line
from wordseam.tokenizer import Tokenizer


@click.command()
@click.argument("files", nargs=-1, type=INPUT)
@click.option(
    "--to",
    type=click.Choice(("lines", *formats.WRITABLE)),
    default="lines",
    help="`lines` keeps the input's lines, one for one; conllu, jsonl and iob are lossless.",
)
@click.option("--joiner", default="_", help="Written for whitespace inside a token.")
@output_options
@tokenizer_options
def tokenize(
    files: tuple[str, ...], to: str, words: bool, joiner: str, output: str, tokenizer: Tokenizer
) -> None:
    """Tokenize UTF-8 text from FILES, or from standard input.

    \b
    Example:
      wordseam tokenize -m de --to conllu article.txt -o article.conllu
    """
    files = files or (STANDARD_STREAM,)
    refuse_overwriting(output, files)
    if to == "lines":
        split = tokenizer.words if words else tokenizer.tokenize
        lines = (line for path in files for line in read_lines(path))
        write_text((token_line(split(line), joiner) for line in lines), output)
    else:
        documents = (tokenizer.stream(read_lines(path), display_name(path)) for path in files)
        write_text(formats.write(documents, to, words, joiner), output)
