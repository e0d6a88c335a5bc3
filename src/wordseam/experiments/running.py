"""Finds an experiment's data, and runs it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wordseam.corpus import Reading, gather
from wordseam.document import Document
from wordseam.engines import engine_settings
from wordseam.errors import WordseamError
from wordseam.experiments.curves import learning_curves
from wordseam.experiments.expressions import expression_coverage
from wordseam.experiments.figures import require_matplotlib
from wordseam.experiments.study import Study
from wordseam.experiments.transitions import compare_on_transitions
from wordseam.experiments.treebanks import across_treebanks, against_baseline
from wordseam.files import content_suffix
from wordseam.treebanks import find_treebanks


def run_experiment(
    name: str, data: Sequence[Path], study: Study, reading: Reading, text: Path | None, largest: int
) -> list[Path]:
    """Returns the tables and figures that it wrote."""
    require_matplotlib()
    engine_settings(study.learner.engine, study.learner.settings)
    if name == "transitions":
        corpora = {key: each for path in data for key, each in find_corpora(path, reading).items()}
        return compare_on_transitions(study, corpora)
    if name == "expressions":
        if text is None:
            raise WordseamError(
                "this experiment looks for expressions in raw text; give it with --text"
            )
        return expression_coverage(
            study, [each for path in data for each in parseme_files(path)], text
        )
    treebanks = list(dict.fromkeys(each for path in data for each in find_treebanks(path)))
    if name == "curves":
        return learning_curves(study, treebanks, largest)
    return (against_baseline if name == "treebanks" else across_treebanks)(study, treebanks)


def parseme_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if found := [
        e for e in sorted(path.iterdir()) if content_suffix(e) in (".parsemetsv", ".cupt")
    ]:
        return found
    raise WordseamError(f"{path}: holds no .parsemetsv or .cupt file; give one language's folder")


def find_corpora(path: Path, reading: Reading) -> dict[str, Document]:
    if not path.is_dir():
        return {path.name: gather(path, reading)[0]}
    corpora = {}
    for tokens in sorted(path.glob("*.tokens.*")):
        raw = tokens.with_name(tokens.name.replace(".tokens.", ".raw."))
        paired = replace(reading, format=reading.format or "vertical", raw=raw)
        corpora[tokens.name.partition(".tokens.")[0]] = gather(tokens, paired)[0]
    if not corpora:
        raise WordseamError(
            f"{path}: holds no X.tokens.txt and X.raw.txt; give such a folder or a file"
        )
    return corpora
