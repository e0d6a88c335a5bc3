"""The `wordseam` command. Each subcommand parses, calls the library, and prints."""

import os
import sys
from typing import NoReturn

import click

from wordseam.cli.convert import convert
from wordseam.cli.evaluate import evaluate
from wordseam.cli.experiment import experiment
from wordseam.cli.tokenize import tokenize
from wordseam.cli.train import train
from wordseam.errors import WordseamError
from wordseam.files import display_name
from wordseam.version import VERSION


@click.group(
    commands=[tokenize, train, evaluate, convert, experiment],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(VERSION, message="wordseam %(version)s")
def wordseam() -> None:
    """Split text into tokens, sentences and words, as a corpus of your choice does.

    \b
    Example:
      echo "Don't panic, Dr. Lee." | wordseam tokenize -m en
    """


def main() -> None:
    try:
        sys.exit(wordseam.main(prog_name="wordseam", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "wordseam"
        fail(f"{error.format_message()} See `{command} --help`.", error.exit_code)
    except click.Abort:
        sys.exit(130)
    except WordseamError as error:
        fail(str(error))
    except OSError as error:
        place = f"{display_name(error.filename)}: " if error.filename else ""
        advice = "; check the path" if error.filename else ""
        fail(f"{place}{error.strerror or error}{advice}")


def fail(message: str, status: int = 1) -> NoReturn:
    click.echo("wordseam: " + " ".join(message.splitlines()), err=True)
    try:
        sys.stdout.flush()
    except OSError:  # Python would try again at exit, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)
