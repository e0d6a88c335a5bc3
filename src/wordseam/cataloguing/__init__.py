"""Trains a catalogue: a model for each treebank, and a default for each language."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from wordseam.catalogue import GENERAL
from wordseam.cataloguing import listing
from wordseam.cataloguing.defaults import choose_defaults
from wordseam.cataloguing.general import copy_base, train_base
from wordseam.cataloguing.members import Workshop, reporting, train_member, write_word_list
from wordseam.cataloguing.sources import Extra, Lists, Source, survey
from wordseam.cluster import on_cluster
from wordseam.engines import engine_settings
from wordseam.errors import WordseamError
from wordseam.files import StrPath, remove_drafts, write_file
from wordseam.jobs import Jobs, file_digest
from wordseam.model import SUFFIX
from wordseam.training import starting_model
from wordseam.treebanks import Treebank, find_treebanks

NEW_BASE = "new"
JOBS = ".jobs"


@dataclass(frozen=True)
class Outcome:
    models: list[dict[str, Any]]
    """As `list_models` gives them."""
    skipped: dict[str, str]
    failed: dict[str, str]
    """Both give the reason, by treebank."""


def train_all(
    treebanks: StrPath,
    folder: StrPath,
    *,
    engine: str = "linear",
    base: StrPath | None = GENERAL,
    word_lists: StrPath | None = None,
    abbreviations: StrPath | None = None,
    other_tests: Iterable[StrPath] = (),
    pool: Iterable[tuple[StrPath, str, str, str]] = (),
    compact: bool = False,
    seed: int = 0,
    workers: int = -1,
    scheduler: str | None = None,
    progress: Callable[[float], None] = lambda share_done: None,
    **settings: Any,
) -> Outcome:
    """The arguments are those of `wordseam train-all`. Run it again to resume."""
    engine_settings(engine, settings)
    is_new = base == NEW_BASE and engine == "linear"
    start = None if is_new else starting_model(engine, base)
    if engine != "linear" and (word_lists or abbreviations):
        raise WordseamError(f"the {engine} engine uses no word lists; leave them out")
    found = find_treebanks(treebanks)
    others = [each for path in other_tests for each in find_treebanks(path)]
    extras = [Extra(Path(path).resolve(strict=True), *rest) for path, *rest in pool]
    output = Path(folder).resolve()

    def run(work: Callable[..., Any], jobs: Sequence[Any], first: float, last: float) -> list[Any]:
        def still_holds(result: Mapping[str, Any]) -> bool:
            written = result.get("files", {}).items()
            return "problem" not in result and all(file_digest(output / n) == d for n, d in written)

        runner = Jobs(output / JOBS, workers, lambda done: progress(first + (last - first) * done))
        return runner.run(
            reporting, [(work.__module__, work.__name__, *job) for job in jobs], still_holds
        )

    with on_cluster(scheduler):
        surveys = run(survey, [(each,) for each in (*found, *others)], 0, 0.1)
        tested = np.unique([key for each in surveys for key in each.get("tested", ())])
        write_file(output / JOBS / "tested", [tested.astype("<u8").tobytes()])
        by_name = {each.name: result for each, result in zip(found, surveys, strict=False)}
        sources = usable_sources(found, by_name, word_lists, abbreviations)
        shop = Workshop(str(output), output / JOBS / "tested", engine, settings, seed, compact)
        general = []
        if is_new:
            general = run(train_base, [(shop, sources)], 0.1, 0.25)
            if "problem" in general[0]:
                raise WordseamError(general[0]["problem"])
        elif start:
            general = [copy_base(shop, start)]
        shop = replace(shop, base=output / f"{GENERAL}{SUFFIX}" if general else None)
        lexicons = {
            each.language_code: each.lists for each in sources if each.lists.words and compact
        }
        run(write_word_list, [(shop, *pair) for pair in lexicons.items()], 0.25, 0.25)

        members = run(train_member, [(shop, each) for each in sources], 0.25, 0.85)
        by_name |= {
            each.treebank.name: member for each, member in zip(sources, members, strict=True)
        }
        trained = [pair for pair in zip(sources, members, strict=True) if "problem" not in pair[1]]
        families = {
            code: [*family]
            for code, family in groupby(
                sorted(trained, key=lambda pair: pair[0].language_code),
                lambda p: p[0].language_code,
            )
        }
        jobs = [
            (shop, family, [extra for extra in extras if extra.language_code == code])
            for code, family in families.items()
        ]
        choices = dict(zip(families, run(choose_defaults, jobs, 0.85, 1), strict=True))
    by_name |= {f"the default for {code}": choice for code, choice in choices.items()}
    models = listing.write(output, general, families, choices)
    remove_drafts(output / f"{entry['code']}{SUFFIX}" for entry in models)
    skipped, failed = (
        {name: result[kind] for name, result in by_name.items() if kind in result}
        for kind in ("skipped", "problem")
    )
    return Outcome(models, skipped, failed)


def usable_sources(
    treebanks: Sequence[Treebank],
    surveys: Mapping[str, Any],
    word_lists: StrPath | None,
    abbreviations: StrPath | None,
) -> list[Source]:
    sources: list[Source] = []
    for each in treebanks:
        if facts := surveys[each.name].get("facts"):
            lists = Lists.find(each.language_code, word_lists, abbreviations)
            taken = {GENERAL, *(source.code for source in sources)}
            code = each.code if each.code not in taken else each.name.lower()
            sources.append(Source(each, code, each.language_code, lists, **facts))
    return sources
