"""The `wordseam` command. Each subcommand parses, calls the library, and prints."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from wordseam.cli import interruption
from wordseam.errors import WordseamError
from wordseam.version import VERSION

PATH_ERRORS = (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError)
COMMANDS = (
    "tokenize",
    "detokenize",
    "models",
    "train",
    "train-all",
    "evaluate",
    "match",
    "audit",
    "explain",
    "convert",
    "experiment",
)


class LazyGroup(click.Group):
    """Imports only the subcommand that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        if cmd_name == "tokenize":
            # Starting the threads of a library that it never calls would take a fifth of its time.
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        name = cmd_name.replace("-", "_")
        gc.disable()
        command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
        gc.freeze()
        # A corpus is millions of small objects without cycles, which are slow to keep checking.
        gc.set_threshold(100_000)
        gc.enable()
        return command


@click.group(
    cls=LazyGroup,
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
    interruption.answer_interruptions()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Buffered even under `python -u`, whose stream drops the rest of a write that Ctrl-Z cut.
        sys.stdout = open(  # noqa: SIM115
            sys.stdout.fileno(), "w", encoding="utf-8", errors="backslashreplace", closefd=False
        )
    try:
        sys.exit(wordseam.main(prog_name="wordseam", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "wordseam"
        fail(f"{error.format_message()} See `{command} --help`.", error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        drop_output()
        interruption.limit_exit_time()
        sys.exit(interruption.STATUS)
    except WordseamError as error:
        fail(str(error))
    except MemoryError:
        fail("there is not enough memory; give less at a time, or use a larger machine")
    except OSError as error:
        place = f"{click.format_filename(error.filename)}: " if error.filename else ""
        advice = "; check the path" if isinstance(error, PATH_ERRORS) else ""
        fail(f"{place}{error.strerror or error}{advice}")


def fail(message: str, status: int = 1) -> NoReturn:
    click.echo("wordseam: " + " ".join(message.splitlines()), err=True)
    try:
        sys.stdout.flush()
    except OSError:
        drop_output()
    sys.exit(status)


def drop_output() -> None:
    """At exit Python writes what is left, which would fail again, or wait for a stalled pipe."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
