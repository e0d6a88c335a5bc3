"""Moreau and Vogel's Tables 1 and 2: each treebank's model, on its own text and others."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from statistics import mean, median

from wordseam.errors import WordseamError
from wordseam.evaluation import evaluate
from wordseam.experiments import figures
from wordseam.experiments.study import Learner, Row, Study
from wordseam.tokenizer import load
from wordseam.treebanks import Treebank, apart_from


def against_baseline(study: Study, treebanks: Sequence[Treebank]) -> list[Path]:
    rows = study.run(train_and_test, [(study.learner, each) for each in treebanks])
    measures = ("baseline_recall", "trained_recall", "gain_percent")
    summary = [
        {"statistic": average.__name__}
        | {name: average(row[name] for row in rows) for name in measures}
        | {"treebanks": len(rows), "elman_won": sum(row["elman"] == "yes" for row in rows)}
        for average in (mean, median)
    ]
    errors = {
        name: [100 - row[column] for row in rows]
        for name, column in (
            ("generic", "baseline_recall"),
            (study.learner.engine, "trained_recall"),
        )
    }
    names = [row["treebank"] for row in rows]
    return [
        study.write_table("treebanks", rows),
        study.write_table("treebanks-summary", summary),
        figures.bars(study.folder / "treebanks.png", names, errors, "Tokens missed (%)"),
    ]


def train_and_test(learner: Learner, treebank: Treebank) -> Row:
    corpus, test = treebank.training_and_test()
    tokenizer = learner.train(corpus)
    baseline, trained = (
        evaluate(each, test).tokens.recall for each in (load("generic"), tokenizer)
    )
    template = tokenizer.model.parts.get("template", "")
    return {
        "treebank": treebank.name,
        "training_tokens": len(corpus.spans),
        "baseline_recall": baseline,
        "trained_recall": trained,
        "gain_percent": 100 * (trained - baseline) / max(baseline, 0.01),
        "template": template,
        "elman": template and ("yes" if "elman" in template else "no"),
    }


def across_treebanks(study: Study, treebanks: Sequence[Treebank]) -> list[Path]:
    by_language = groupby(
        sorted(treebanks, key=lambda each: each.language), lambda each: each.language
    )
    families = {language: kin for language, group in by_language if len(kin := list(group)) > 1}
    if not families:
        raise WordseamError(
            "no language has two treebanks; name them like UD_English-A and UD_English-B"
        )
    jobs = [(study.learner, each, family) for family in families.values() for each in family]
    results = study.run(test_on_family, jobs)
    recalls = {job[1]: result for job, result in zip(jobs, results, strict=True)}
    rows = [
        {
            "language": language,
            "trained_on": source.name,
            "tested_on": target.name,
            "recall": recall,
        }
        for language, family in families.items()
        for source in family
        for target, recall in zip(family, recalls[source], strict=True)
    ]
    tables = {
        language: (
            [each.name.partition("-")[2] for each in family],
            [recalls[each] for each in family],
        )
        for language, family in families.items()
    }
    return [study.write_table("cross", rows), figures.heat_maps(study.folder / "cross.png", tables)]


def test_on_family(learner: Learner, source: Treebank, family: Sequence[Treebank]) -> list[float]:
    """Treebanks of a language share sentences, so training first loses those of every test set."""
    corpus, _ = source.training_and_test()
    tests = [each.training_and_test()[1] for each in family]
    for test in tests:
        corpus = apart_from(corpus, test)
    tokenizer = learner.train(corpus)
    return [evaluate(tokenizer, test).tokens.recall for test in tests]
