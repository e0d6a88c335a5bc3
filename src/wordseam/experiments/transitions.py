"""Frunza's Tables 1 and 2, and the corpus statistics of her section 4.2."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.stats import ttest_rel

from wordseam.document import BLANKS, Document, run_on
from wordseam.engines import RULES
from wordseam.engines.transitions.units import Transitions
from wordseam.errors import WordseamError
from wordseam.experiments import figures
from wordseam.experiments.study import Learner, Row, Study
from wordseam.scoring import matching_spans
from wordseam.tokenizer import load

FOLDS = 10
CLASSIFIERS = ("majority", "adaboost", "naive-bayes")


def compare_on_transitions(study: Study, corpora: Mapping[str, Document]) -> list[Path]:
    """The paper's classifiers and rules, and the study's own engine, on the same ten folds."""
    learners = {name: Learner(name, seed=study.learner.seed) for name in CLASSIFIERS}
    learners |= {name: Learner(name) for name in RULES} | {study.learner.engine: study.learner}
    rows = []
    for name, corpus in corpora.items():
        if len(corpus.sentence_ends) < FOLDS:
            raise WordseamError(f"{name}: has under {FOLDS} sentences; cross-validation needs more")
        jobs = [(learner, corpus, fold) for learner in learners.values() for fold in range(FOLDS)]
        results = study.run(test_fold, jobs)
        by_engine = {e: results[at * FOLDS : (at + 1) * FOLDS] for at, e in enumerate(learners)}
        rows += [
            {"corpus": name, "engine": engine, **summarize(folds, by_engine["majority"])}
            for engine, folds in by_engine.items()
        ]
    errors = {name: [100 - row["cts"] for row in rows if row["corpus"] == name] for name in corpora}
    return [
        study.write_table("transitions", rows),
        study.write_table("corpora", ({"corpus": n, **statistics(c)} for n, c in corpora.items())),
        figures.bars(study.folder / "transitions.png", list(learners), errors, "100 - CTS (%)"),
    ]


def test_fold(learner: Learner, corpus: Document, fold: int) -> dict[str, int]:
    count = len(corpus.sentence_ends)
    first, last = (count * each // FOLDS for each in (fold, fold + 1))
    gold = corpus.part(first, last)
    if learner.engine in RULES:
        tokenizer = load(learner.engine)
    else:
        tokenizer = learner.train(run_on([corpus.part(0, first), corpus.part(last, count)]))
    predicted = tokenizer.spans(gold.text)
    transitions = Transitions.of(gold.text)
    is_split, said_split = transitions.splits(gold.spans), transitions.splits(predicted)
    return {
        "transitions": len(is_split),
        "split_errors": int(np.sum(is_split & ~said_split)),
        "not_split_errors": int(np.sum(~is_split & said_split)),
        "tokens": len(gold.spans),
        "correct_tokens": matching_spans(gold.spans, predicted).correct,
    }


def accuracy(counts: Mapping[str, int]) -> float:
    errors = counts["split_errors"] + counts["not_split_errors"]
    return 100 - 100 * errors / max(counts["transitions"], 1)


def summarize(folds: Sequence[Mapping[str, int]], majority: Sequence[Mapping[str, int]]) -> Row:
    total = {name: sum(fold[name] for fold in folds) for name in folds[0]}
    ours, theirs = ([accuracy(fold) for fold in each] for each in (folds, majority))
    test = ttest_rel(ours, theirs) if np.ptp(np.subtract(ours, theirs)) else None
    return {
        "accuracy": accuracy(total),
        "split_errors": total["split_errors"],
        "not_split_errors": total["not_split_errors"],
        "cts": 100 * total["correct_tokens"] / total["tokens"],
        "t_against_majority": float(test.statistic) if test else "",
        "p": float(test.pvalue) if test else "",
    }


def statistics(corpus: Document) -> Row:
    tokens = corpus.tokens
    is_split = Transitions.of(corpus.text).splits(corpus.spans)
    inner_hyphens = [token.strip("-").count("-") for token in tokens]
    compounds = sum(bool(n or BLANKS.search(t)) for n, t in zip(inner_hyphens, tokens, strict=True))
    in_words = sum(token.count("-") for token in tokens if token.strip("-"))
    return {
        "tokens": len(tokens),
        "compound_percent": 100 * compounds / len(tokens),
        "hyphens": corpus.text.count("-"),
        "hyphens_inside_compounds": sum(inner_hyphens),
        "hyphens_attached": in_words - sum(inner_hyphens),
        "transitions": len(is_split),
        "split": int(is_split.sum()),
        "not_split": int(np.sum(~is_split)),
    }
