"""The errors that a user's input can cause. Each message is one line and names the fix."""


class WordseamError(ValueError):
    """Something given to wordseam cannot be used."""


class FormatError(WordseamError):
    """A line of a file is not what its format requires."""

    @classmethod
    def at(cls, source: str, line: int, problem: str) -> "FormatError":
        return cls(f"{source}, line {line}: {problem}")


class ModelError(WordseamError):
    """A model cannot be found or opened."""
