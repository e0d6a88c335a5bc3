"""What the general model is worth in languages that it never saw."""

from multiprocessing import Pool

import numpy as np
from common import parser, print_table, slashed

import wordseam
from wordseam.corpus import gather
from wordseam.treebanks import Treebank, apart_from, find_treebanks

FEW, MANY = 100, 1000


def token_errors(treebank: Treebank) -> tuple[float, ...] | None:
    """100 - F1, for `mul` and the `generic` rule. Treebanks without spacing marks say nothing."""
    test = treebank.read("test")
    if test.spacing != "given":
        return None
    return tuple(
        100 - wordseam.evaluate(wordseam.load(m), test).tokens.f1 for m in ("mul", "generic")
    )


def few_against_many(treebank: Treebank) -> list[tuple[float, float]] | None:
    if not treebank.training_files():
        return None
    test = treebank.read("test")
    corpus = apart_from(gather(treebank.training_files())[0], test)
    count = len(corpus.sentence_ends)
    if count < MANY or test.spacing != "given":
        return None
    results = []
    for size, base in ((FEW, None), (FEW, "mul"), (MANY, None)):
        # Ten runs of sentences, from all over the corpus.
        sample = [corpus.part(n * count // 10, n * count // 10 + size // 10) for n in range(10)]
        scores = wordseam.evaluate(wordseam.train(sample, base=base, validate=False), test)
        results.append((scores.tokens.f1, scores.sentences.f1))
    return results


def main() -> None:
    treebanks = find_treebanks(parser(__doc__).parse_args().shared / "data" / "ud")
    trained_on = wordseam.load().model.about["corpus"]["treebanks"]
    known = {each.language_code for each in treebanks if each.name in trained_on}
    unseen = [each for each in treebanks if each.language_code not in known]
    with Pool() as pool:
        errors = np.array(list(filter(None, pool.map(token_errors, unseen))))
        curves = np.array(list(filter(None, pool.map(few_against_many, unseen))))
    print_table(
        (f"Token errors (100 - F1), {len(errors)} treebanks", "`mul`", "`generic`", "ratio"),
        [
            (name, *average(errors, axis=0), np.divide(*average(errors, axis=0)))
            for name, average in (("mean", np.mean), ("median", np.median))
        ],
    )
    names = (f"{FEW}, no base", f"{FEW}, from `mul`", f"{MANY:,}, no base")
    print_table(
        (f"Training sentences, {len(curves)} treebanks", "mean F1, tokens / sentences", "median"),
        zip(names, map(slashed, curves.mean(0)), map(slashed, np.median(curves, 0)), strict=True),
    )


if __name__ == "__main__":
    main()
