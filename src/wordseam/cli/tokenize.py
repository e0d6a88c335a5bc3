"""`wordseam tokenize`"""

from typing import Any

import click

from wordseam import formats
from wordseam.cli.options import (
    INPUT,
    encoding_option,
    output_options,
    refuse_overwriting,
    scheduler_option,
    tokenizer_options,
)
from wordseam.cli.output import progress_bar, write_output
from wordseam.conversion import Conversion
from wordseam.files import STANDARD_STREAM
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
@click.option("--field", help="Read JSON Lines, and add this field's tokens to each object.")
@click.option("--into", help="The added field's name.  [default: tokens, words or sentences]")
@click.option("--workers", type=click.IntRange(1), default=1, help="Threads.")
@click.option(
    "--output-folder",
    type=click.Path(file_okay=False),
    help="Write a file here for each input. A rerun skips those that are finished.",
)
@encoding_option
@click.option("--as-text", is_flag=True, help="Tokenize it even if it looks like a corpus or JSON.")
@scheduler_option
@tokenizer_options
def tokenize(
    files: tuple[str, ...],
    output: str,
    output_folder: str | None,
    scheduler: str | None,
    tokenizer: Tokenizer,
    **options: Any,
) -> None:
    """Tokenize text from FILES, or from standard input.

    \b
    Example:
      wordseam tokenize -m de --to conllu article.txt -o article.conllu
    """
    if output_folder is None:
        if scheduler is not None:
            raise click.UsageError("--scheduler needs --output-folder.")
        files = files or (STANDARD_STREAM,)
        refuse_overwriting(output, files)
        write_output(Conversion(**options).run(tokenizer, files), output)
        return
    if output != STANDARD_STREAM or STANDARD_STREAM in files:
        raise click.UsageError("--output-folder goes with neither -o nor standard input.")
    from wordseam.shards import tokenize_files

    with progress_bar("Tokenizing") as progress:
        tokenize_files(
            tokenizer, files, output_folder, scheduler=scheduler, progress=progress, **options
        )
