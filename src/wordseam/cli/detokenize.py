"""`wordseam detokenize`"""

from collections.abc import Iterator

import click

from wordseam.batches import batches
from wordseam.cli.options import (
    INPUT,
    encoding_option,
    model_options,
    output_option,
    refuse_overwriting,
)
from wordseam.cli.output import write_output
from wordseam.files import (
    STANDARD_STREAM,
    StrPath,
    by_lines,
    in_encoding,
    lines_of,
    read_blocks,
    read_lines,
)
from wordseam.formats.plain import read_horizontal, read_vertical
from wordseam.tokenizer import load


@click.command()
@click.argument("files", nargs=-1, type=INPUT)
@model_options
@click.option(
    "--from", "format", type=click.Choice(("horizontal", "vertical")), default="horizontal"
)
@click.option("--joiner", default="", help="The mark for a space inside a token, if any.")
@encoding_option
@output_option
def detokenize(
    files: tuple[str, ...],
    model: str,
    commercial: bool,
    format: str,
    joiner: str,
    encoding: str | None,
    output: str,
) -> None:
    """Turn tokens from FILES, or from standard input, into natural text, a line for each line.

    \b
    Example:
      echo 'She said , " It is ( nearly ) done . "' | wordseam detokenize -m en
    """
    files = files or (STANDARD_STREAM,)
    refuse_overwriting(output, [*files, model])
    tokenizer = load(model, commercial=commercial)

    def groups(path: StrPath) -> Iterator[list[list[str]]]:
        if format == "vertical":
            return batches(read_vertical(read_lines(path), joiner))
        return ([*read_horizontal(lines_of(each), joiner)] for each in by_lines(read_blocks(path)))

    texts = (
        tokenizer.detokenize_all(group)
        for path in files
        for group in groups(in_encoding(path, encoding))
    )
    write_output(("".join(line + "\n" for line in lines).encode() for lines in texts), output)
