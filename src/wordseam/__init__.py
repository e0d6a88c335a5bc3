"""A tokenizer that learns where tokens, words and sentences end from any tokenized corpus."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wordseam.document import Document
from wordseam.errors import FormatError, ModelError, WordseamError
from wordseam.tokenizer import Tokenizer, load
from wordseam.version import VERSION as __version__

if TYPE_CHECKING:
    from wordseam.evaluation import evaluate
    from wordseam.formats import read
    from wordseam.scoring import Scores
    from wordseam.training import train

__all__ = [
    "Document",
    "FormatError",
    "ModelError",
    "Scores",
    "Tokenizer",
    "WordseamError",
    "__version__",
    "evaluate",
    "load",
    "read",
    "train",
]

# Imported on first use, so that tokenizing starts quickly and loads no training code.
_LAZY = {"evaluate": "evaluation", "read": "formats", "Scores": "scoring", "train": "training"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'wordseam' has no attribute {name!r}")
    return getattr(import_module(f"wordseam.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return __all__
