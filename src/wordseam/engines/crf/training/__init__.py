"""Trains the CRF engine: the language model, the template search, then the final fit."""

from dataclasses import asdict, dataclass
from random import Random
from typing import Any

from wordseam.document import Document, Token
from wordseam.engines import Lesson
from wordseam.engines.crf.elman import Elman
from wordseam.engines.crf.templates import ELMAN_UNITS, PAPER_GRID, Template, parse_grid
from wordseam.engines.crf.training.fitting import FINAL, Examples, Fitter
from wordseam.engines.crf.training.language_model import train_language_model
from wordseam.engines.crf.training.search import Search, Trial, winner
from wordseam.errors import WordseamError

SEARCHES = ("halving", "full", "early-stop")
SENTENCES_A_LINE = 3
MOST_ELMAN_UNITS = 4096


@dataclass(frozen=True)
class Settings:
    template: str = PAPER_GRID
    """One template, or a grid of them to search."""
    search: str = "halving"
    patience: int = 10
    folds: int = 5
    sample: int = 32_000
    """The most characters that the search uses."""
    sentence_starts: bool = False
    elman_units: int = 400
    elman_budget: int = 300_000
    """How many characters the language model reads."""
    elman_text: str = ""
    """Raw text for the language model, in place of the corpus's."""
    workers: int = -1

    def __post_init__(self) -> None:
        parse_grid(self.template)
        if self.search not in SEARCHES:
            raise WordseamError(f"search is {self.search!r}; choose from {', '.join(SEARCHES)}")
        least = {"patience": 1, "folds": 2, "sample": 1, "elman_units": ELMAN_UNITS}
        for name, lowest in least.items():
            if getattr(self, name) < lowest:
                raise WordseamError(f"{name} is {getattr(self, name)}; give {lowest} or more")
        if self.elman_units > MOST_ELMAN_UNITS:
            raise WordseamError(
                f"elman_units is {self.elman_units}; the limit is {MOST_ELMAN_UNITS}"
            )


def train(engine: str, lesson: Lesson, settings: Settings) -> dict[str, Any]:
    templates = parse_grid(settings.template)
    lines = in_lines(lesson.corpus)
    corpus = joined(lines)
    elman = None
    if any(each.elman for each in templates):
        text = settings.elman_text or corpus.text
        elman = train_language_model(
            text, settings.elman_units, settings.elman_budget, lesson.seed
        ).elman
    lesson.progress(0.1)
    table = search(lines, templates, elman, lesson, settings) if len(templates) > 1 else []
    [template] = parse_grid(winner(table).template) if table else templates
    elman = elman if template.elman else None
    examples = Examples.of(corpus, template.columns, elman, settings.sentence_starts)
    return {
        **Fitter(examples, template).fit(FINAL),
        "template": str(template),
        "search": [trial._asdict() for trial in table],
        **{f"elman.{name}": array for name, array in (asdict(elman) if elman else {}).items()},
    }


def in_lines(corpus: Document) -> list[list[list[Token]]]:
    """A few sentences a line, so that the model meets both line ends and sentences that run on."""
    sentences = list(corpus.by_sentence())
    lines = [
        sentences[at : at + SENTENCES_A_LINE] for at in range(0, len(sentences), SENTENCES_A_LINE)
    ]
    for line in lines:
        line[-1][-1] = line[-1][-1]._replace(after="\n")
    return lines


def joined(lines: list[list[list[Token]]]) -> Document:
    return Document.from_sentences(sentence for line in lines for sentence in line)


def condensed(sentence: list[Token]) -> list[Token]:
    """Without the middle of each run of plain words, on which all templates agree."""
    is_plain = [False, *(token.form.isalpha() and token.after == " " for token in sentence), False]
    return [token for at, token in enumerate(sentence) if not all(is_plain[at : at + 3])]


def search(
    lines: list[list[list[Token]]],
    templates: list[Template],
    elman: Elman | None,
    lesson: Lesson,
    settings: Settings,
) -> list[Trial]:
    """On lines in random order, so that any first part of them is a fair sample."""
    lines = Random(lesson.seed).sample(lines, len(lines))
    if sum(" " in token for token in lesson.corpus.tokens) < 0.02 * len(lesson.corpus.spans):
        lines = [[*map(condensed, line)] for line in lines]
    shuffled = joined(lines)
    enough = int(shuffled.sentence_spans[:, 0].searchsorted(settings.sample))
    columns = sorted({column for each in templates for column in each.columns})
    examples = Examples.of(shuffled.part(0, enough), columns, elman, settings.sentence_starts)
    runner = Search(
        examples, settings.folds, settings.workers, lambda done: lesson.progress(0.1 + 0.7 * done)
    )
    if settings.search == "halving":
        return runner.halving(templates)
    return runner.in_order(
        templates, settings.patience if settings.search == "early-stop" else None
    )
