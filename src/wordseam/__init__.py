"""A tokenizer that learns where tokens, words and sentences end from any tokenized corpus."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wordseam.errors import FormatError, ModelError, WordseamError
from wordseam.version import VERSION as __version__

if TYPE_CHECKING:
    from wordseam.catalogue import list_models
    from wordseam.corpus import read
    from wordseam.document import Document
    from wordseam.evaluation import evaluate
    from wordseam.scoring import Scores
    from wordseam.tokenizer import Tokenizer, load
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
    "list_models",
    "load",
    "read",
    "train",
]

# Imported on first use, so that each command loads only what it needs.
_LAZY = {
    "Document": "document",
    "Scores": "scoring",
    "Tokenizer": "tokenizer",
    "evaluate": "evaluation",
    "list_models": "catalogue",
    "load": "tokenizer",
    "read": "corpus",
    "train": "training",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'wordseam' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"wordseam.{_LAZY[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
