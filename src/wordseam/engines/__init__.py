"""Engines turn text into token and sentence edges. They know nothing of files or commands.

An engine is a package here with two modules: `engine`, whose `load(parts)` returns an `Engine`,
and `training`, with a `Settings` dataclass and a `train(name, lesson, settings)` that returns them.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordseam._kernel import expand, slices
from wordseam.document import Document, Gap, Multiwords, Offsets
from wordseam.errors import ModelError, WordseamError
from wordseam.model import Model
from wordseam.wordlist import Entry

TRAINABLE = {
    "linear": "linear",
    "crf": "crf",
    **dict.fromkeys(("naive-bayes", "adaboost", "majority"), "transitions"),
}
RULES = ("whitespace", "punctuation", "non-alphanumeric", "generic")
PACKAGES = TRAINABLE | dict.fromkeys(RULES, "rules")


Joins = NDArray[np.bool_]
Segments = tuple[Offsets, Offsets, Multiwords]
"""Spans, sentence ends and multiword tokens, as in `Document`."""


class Engine(ABC):
    """Safe to share between threads. Tokens and words depend only on their own line.

    The first four methods are the stages. An engine overrides the others to run those faster.
    """

    reach: int
    """How many tokens each way a sentence end can depend on."""

    @abstractmethod
    def spans(self, text: str) -> Offsets: ...

    @abstractmethod
    def sentence_ends(self, text: str, spans: Offsets, line_break: Gap) -> Offsets:
        """A single line break counts as a gap of the given kind. Every blank line is an end."""

    def multiwords(self, text: str, spans: Offsets) -> Multiwords:
        return {}

    def joins(self, document: Document) -> Joins | None:
        """For each token, whether the next of its sentence would touch it. None if not learned."""
        return None

    def tokens(self, text: str) -> list[str]:
        return slices(text, self.spans(text))

    def words(self, text: str) -> list[str]:
        spans = self.spans(text)
        return expand(slices(text, spans), self.multiwords(text, spans))

    def sentences(self, text: str, line_break: Gap) -> list[str]:
        return Document(text, *self.segment(text, line_break)).sentences

    def segment(self, text: str, line_break: Gap) -> Segments:
        spans = self.spans(text)
        return spans, self.sentence_ends(text, spans, line_break), self.multiwords(text, spans)


@dataclass(frozen=True)
class Lesson:
    """All that an engine is trained on."""

    corpus: Document
    base: Model | None = None
    lexicon: Sequence[Entry] = ()
    abbreviations: Sequence[str] = ()
    seed: int = 0
    progress: Callable[[float], None] = lambda share_done: None


def engine_module(engine: str, module: str) -> Any:
    if engine not in PACKAGES:
        raise ModelError(f"there is no engine {engine!r}; choose from {', '.join(PACKAGES)}")
    return import_module(f"{__name__}.{PACKAGES[engine]}.{module}")


def load_engine(model: Model) -> Engine:
    load: Callable[[Mapping[str, Any]], Engine] = engine_module(model.engine, "engine").load
    try:
        engine = load(model.parts)
        if not model.is_built_in:
            # The later stages' tables are made on first use, and a misfit must show now.
            text = "A check, of the parts."
            engine.joins(Document(text, *engine.segment(text, Gap.LINE_BREAK)))
        return engine
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        name = model.about.get("name", "the model")
        raise ModelError(f"{name} is damaged ({error!r}); train or copy it again") from error


def engine_settings(engine: str, given: Mapping[str, Any]) -> Any:
    """The engine's settings, checked and with its defaults."""
    if engine in RULES:
        raise ModelError(f"{engine!r} is a fixed rule, which needs no training; load it by name")
    kind = engine_module(engine, "training").Settings
    if unknown := sorted(given.keys() - {each.name for each in fields(kind)}):
        raise WordseamError(f"the {engine} engine has no setting {unknown[0]!r}; leave it out")
    return kind(**given)


def is_slow(engine: str) -> bool:
    """Whether it searches for its settings, on processes of its own."""
    return any(
        each.name == "workers" for each in fields(engine_module(engine, "training").Settings)
    )


def in_one_process(engine: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings for a job that already runs beside others."""
    return {**settings, "workers": 1} if is_slow(engine) else {**settings}


def train_engine(engine: str, lesson: Lesson, settings: Any) -> Model:
    return Model(engine, engine_module(engine, "training").train(engine, lesson, settings))
