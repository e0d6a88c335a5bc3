"""Trains a catalogue: a model for each treebank, and a default for each language."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from wordseam.catalogue import GENERAL
from wordseam.cataloguing import listing
from wordseam.cataloguing.defaults import Member, choose_defaults
from wordseam.cataloguing.general import copy_base, train_base
from wordseam.cataloguing.members import Workshop, train_member, write_word_list
from wordseam.cataloguing.sources import Extra, Lists, Source, survey
from wordseam.cluster import on_cluster
from wordseam.engines import engine_settings
from wordseam.errors import WordseamError
from wordseam.files import StrPath, remove_drafts, write_file
from wordseam.jobs import Jobs, file_digest
from wordseam.training import starting_model
from wordseam.treebanks import Treebank, find_treebanks

Key = TypeVar("Key")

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
    stage = partial(run_stage, output, workers, progress)

    with on_cluster(scheduler):
        surveys = stage((0, 0.1), survey, {each: (each,) for each in (*found, *others)})
        keys = np.unique([key for each in surveys.values() for key in each.get("tested", ())])
        write_file(tested := output / JOBS / "tested", [keys.astype("<u8").tobytes()])
        sources = usable_sources(found, surveys, word_lists, abbreviations)

        shop = Workshop(str(output), engine, settings, seed, compact)
        general = copy_base(shop, start) if start else None
        if is_new:
            general = stage((0.1, 0.25), train_base, {GENERAL: (shop, sources, tested)})[GENERAL]
            if "problem" in general:
                raise WordseamError(general["problem"])
        shop = replace(shop, base=shop.path(GENERAL) if general else None)
        if compact:
            listed = {each.language_code: each.lists for each in sources if each.lists.words}
            stage(
                (0.25, 0.25), write_word_list, {code: (shop, code, listed[code]) for code in listed}
            )

        members = stage((0.25, 0.85), train_member, {each: (shop, each) for each in sources})
        families = by_language(members)
        jobs = {
            code: (shop, family, [each for each in extras if each.language_code == code], tested)
            for code, family in families.items()
        }
        choices = stage((0.85, 1), choose_defaults, jobs)

    models = listing.write(output, general, families, choices)
    remove_drafts(shop.path(entry["code"]) for entry in models)
    reports = [
        *((treebank.name, report) for treebank, report in surveys.items()),
        *((source.treebank.name, report) for source, report in members.items()),
        *((f"the default for {code}", report) for code, report in choices.items()),
    ]
    skipped, failed = (
        {name: report[kind] for name, report in reports if kind in report}
        for kind in ("skipped", "problem")
    )
    return Outcome(models, skipped, failed)


def run_stage(
    output: Path,
    workers: int,
    progress: Callable[[float], None],
    shares: tuple[float, float],
    work: Callable[..., Any],
    jobs: Mapping[Key, tuple[Any, ...]],
) -> dict[Key, Any]:
    """Each job's report. `shares` say how much of the whole is done before and after."""

    def still_holds(report: Mapping[str, Any]) -> bool:
        files = report.get("files", {}).items()
        return "problem" not in report and all(file_digest(output / n) == d for n, d in files)

    runner = Jobs(output / JOBS, workers, lambda done: progress(np.interp(done, (0, 1), shares)))
    named = [(work.__module__, work.__name__, *job) for job in jobs.values()]
    return dict(zip(jobs, runner.run(reporting, named, still_holds), strict=True))


def reporting(module: str, work: str, *job: Any) -> Any:
    """Whatever goes wrong with one treebank must not stop the others."""
    try:
        return getattr(import_module(module), work)(*job)
    except Exception as error:
        return {"problem": str(error) or repr(error)}


def by_language(members: Mapping[Source, Any]) -> dict[str, list[Member]]:
    families: dict[str, list[Member]] = {}
    for source, report in members.items():
        if "problem" not in report:
            families.setdefault(source.language_code, []).append((source, report))
    return dict(sorted(families.items()))


def usable_sources(
    treebanks: Sequence[Treebank],
    surveys: Mapping[Treebank, Any],
    word_lists: StrPath | None,
    abbreviations: StrPath | None,
) -> list[Source]:
    sources: list[Source] = []
    for each in treebanks:
        if facts := surveys[each].get("facts"):
            lists = Lists.find(each.language_code, word_lists, abbreviations)
            taken = {GENERAL, *(source.code for source in sources)}
            code = each.code if each.code not in taken else each.name.lower()
            sources.append(Source(each, code, each.language_code, lists, **facts))
    return sources
