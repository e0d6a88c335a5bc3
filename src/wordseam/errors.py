"""The errors that a user's input can cause. Each message is one line and names the fix."""

from importlib import import_module
from typing import Any


class WordseamError(ValueError):
    """Something given to wordseam cannot be used."""


class FormatError(WordseamError):
    """A line of a file is not what its format requires."""

    @classmethod
    def at(cls, source: str, line: int, problem: str) -> "FormatError":
        return cls(f"{source}, line {line}: {problem}")


class ModelError(WordseamError):
    """A model cannot be found or opened."""


class WithheldError(WordseamError):
    """A corpus has no text to learn from."""


class MissingExtraError(WordseamError, ImportError):
    """An optional library is not installed."""


def require(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f'this needs {module}; in the wordseam folder, run: pip install ".[{extra}]"'
        ) from error
