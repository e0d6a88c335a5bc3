"""Options and checks that several subcommands share."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from wordseam.catalogue import BUILT_IN, GENERAL
from wordseam.errors import WordseamError
from wordseam.files import STANDARD_STREAM, display_name, in_encoding
from wordseam.formats import READABLE
from wordseam.formats.wordlists import read_terms
from wordseam.segmenter import NEWLINE_MODES
from wordseam.tokenizer import Tokenizer, load

Command = Callable[..., None]

MODEL_HELP = "A language, treebank or model file."
INPUT = click.Path(dir_okay=False, allow_dash=True)
OUTPUT = click.Path(dir_okay=False, allow_dash=True)


def model_names(context: click.Context, parameter: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    names = [name for name in BUILT_IN.names if typed and name.startswith(typed.lower())]
    return names or [CompletionItem(typed, type="file")]


def with_options(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


encoding_option = click.option(
    "--encoding", metavar="NAME", help="That of the text files that are read.  [default: UTF-8]"
)
reading_options = with_options(
    encoding_option,
    click.option(
        "--from",
        "format",
        type=click.Choice(READABLE),
        help="The corpus's format. Only tokenized text needs it named.",
    ),
    click.option("--joiner", default="", help="The mark for a space inside a token, if any."),
)
corpus_options = with_options(
    reading_options,
    click.option(
        "--raw", type=INPUT, multiple=True, help="The same text untokenized, for its spacing."
    ),
)

output_option = click.option(
    "-o", "--output", type=OUTPUT, default=STANDARD_STREAM, help="The file to write."
)
output_options = with_options(
    click.option("--words", is_flag=True, help="Print words in place of tokens: do n't for don't."),
    output_option,
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
commercial_option = click.option(
    "--commercial", is_flag=True, help="Only models whose licences allow commercial use."
)
model_options = with_options(
    click.option("-m", "--model", default=GENERAL, help=MODEL_HELP, shell_complete=model_names),
    commercial_option,
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run the jobs on this Dask cluster."
)


catalogue_option = click.option(
    "--catalogue", type=click.Path(file_okay=False), help="A folder written by `train-all`."
)
splitting_options = with_options(
    click.option(
        "--newline",
        type=click.Choice(NEWLINE_MODES),
        default="auto",
        help="A single line break is evidence, a space, a sentence end, or the only one.",
    ),
    click.option("--abbreviation", multiple=True, help="Keep it whole; end no sentence at it."),
    click.option("--abbreviations", type=INPUT, multiple=True, help="A file of those."),
    click.option("--protect", multiple=True, metavar="TERM", help="Keep this as one token."),
    click.option("--protect-file", type=INPUT, multiple=True, help="A file of such terms."),
    click.option("--pattern", multiple=True, metavar="REGEX", help="Keep each match whole."),
    click.option("--pretokenized", is_flag=True, help="Whitespace alone separates tokens."),
)


def tokenizer_options(command: Command) -> Command:
    """Passes the command a `tokenizer` made from its options."""

    @with_options(model_options, splitting_options)
    @wraps(command)
    def loading(model: str, **given: Any) -> None:
        [tokenizer] = take_tokenizers([model], given)
        command(tokenizer=tokenizer, **given)

    return loading


def several_tokenizer_options(command: Command) -> Command:
    """The same with a list of `tokenizers`, one for each `-m`."""

    @click.option(
        "-m",
        "--model",
        multiple=True,
        default=[GENERAL],
        help=MODEL_HELP,
        shell_complete=model_names,
    )
    @with_options(commercial_option, splitting_options)
    @wraps(command)
    def loading(model: Sequence[str], **given: Any) -> None:
        command(tokenizers=take_tokenizers(model, given), **given)

    return loading


def take_tokenizers(models: Sequence[str], given: dict[str, Any]) -> list[Tokenizer]:
    """Removes from `given` the options that it uses."""

    def terms(single: str, files: str) -> list[str]:
        paths = (in_encoding(path, given["encoding"]) for path in given.pop(files))
        return [*map(as_typed, given.pop(single)), *(t for path in paths for t in read_terms(path))]

    refuse_overwriting(
        given.get("output"), [*models, *given["abbreviations"], *given["protect_file"]]
    )
    options = {name: given.pop(name) for name in ("commercial", "newline", "pretokenized")}
    options["abbreviations"] = terms("abbreviation", "abbreviations")
    options["protect"] = terms("protect", "protect_file")
    options["patterns"] = [*map(as_typed, given.pop("pattern"))]
    return [load(model, **options) for model in models]


def as_typed(argument: str) -> str:
    """As UTF-8, also in a locale that made Python read it otherwise."""
    return (
        os.fsencode(argument).decode(errors="replace") if not argument.isprintable() else argument
    )


def refuse_overwriting(output: str | None, inputs: Iterable[str | None]) -> None:
    if output in (None, STANDARD_STREAM) or not (target := Path(str(output))).is_file():
        return
    for given in filter(None, inputs):
        source = Path("/dev/stdin" if given == STANDARD_STREAM else given)
        if source.exists() and source.samefile(target):
            raise WordseamError(f"{display_name(target)}: is also an input; give -o another name")
