"""Moreau and Vogel's Figures 1 and 2: recall by the size of the training set."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from wordseam.document import Document
from wordseam.evaluation import evaluate
from wordseam.experiments import figures
from wordseam.experiments.study import Learner, Study
from wordseam.treebanks import Treebank

STEPS = 10


def learning_curves(study: Study, treebanks: Sequence[Treebank], largest: int = 20) -> list[Path]:
    """Even steps over the `largest` treebanks, and doubling steps over the larger half of them."""
    counts = dict(
        zip(treebanks, study.run(count_sentences, [(t,) for t in treebanks]), strict=True)
    )
    chosen = sorted(treebanks, key=lambda each: -counts[each])[:largest]
    half = chosen[: (len(chosen) + 1) // 2]
    plans = {
        "even": (chosen, {counts[chosen[-1]] * step // STEPS for step in range(1, STEPS + 1)}),
        "doubling": (half, {counts[half[-1]] >> step for step in range(STEPS)}),
    }
    points = [
        (steps, treebank, size)
        for steps, (members, sizes) in plans.items()
        for treebank in members
        for size in sorted(sizes - {0})
    ]
    recalls = study.run(
        recall_at, [(study.learner, treebank, size) for _, treebank, size in points]
    )
    rows = []
    by_size: dict[int, list[float]] = {}
    curves: dict[str, dict[int, float]] = {}
    for (steps, treebank, size), recall in zip(points, recalls, strict=True):
        rows.append(
            {"steps": steps, "treebank": treebank.name, "sentences": size, "recall": recall}
        )
        if steps == "even":
            by_size.setdefault(size, []).append(recall)
        else:
            curves.setdefault(treebank.name, {})[size] = recall
    return [
        study.write_table("curves", rows),
        figures.box_plots(study.folder / "curves-even.png", by_size),
        figures.lines(study.folder / "curves-doubling.png", curves),
    ]


def count_sentences(treebank: Treebank) -> int:
    return len(treebank.training_and_test()[0].sentence_ends)


def recall_at(learner: Learner, treebank: Treebank, size: int) -> float:
    """Each sample holds the smaller ones."""
    corpus, test = treebank.training_and_test()
    sentences = list(corpus.by_sentence())
    Random(learner.seed).shuffle(sentences)
    return evaluate(learner.train(Document.from_sentences(sentences[:size])), test).tokens.recall
