"""Measures the built-in catalogue: detokenizing the PUD treebanks, and loading."""

import subprocess
import sys
import time

import numpy as np
from common import parser, print_table

import wordseam
from wordseam.document import Document
from wordseam.treebanks import Treebank, find_treebanks

UNSPACED = ("ja", "th", "zh")
FOLDS = 5
FIRST_LOAD = """
import sys, time, wordseam.tokenizer, wordseam.engines.linear.engine
start = time.perf_counter()
wordseam.load(sys.argv[1])
print(1000 * (time.perf_counter() - start))
"""


def exact(tokenizer: wordseam.Tokenizer, test: Document) -> list[bool]:
    texts = tokenizer.detokenize_all(test.sentence_lists())
    return [ours == gold for ours, gold in zip(texts, test.sentences, strict=True)]


def detokenized(treebank: Treebank) -> tuple[str, str, float]:
    """With the language's default, or by cross-validation if that was trained on this text."""
    test, tokenizer = treebank.read("test"), wordseam.load(treebank.language_code)
    about = tokenizer.model.about
    if treebank.name not in about["corpus"]["treebanks"]:
        return treebank.name, about["name"], 100 * np.mean(exact(tokenizer, test))
    bounds = np.linspace(0, len(test.sentence_ends), FOLDS + 1, dtype=int)
    parts = [test.part(*bounds[at : at + 2]) for at in range(FOLDS)]
    results = [
        exact(wordseam.train([each for each in parts if each is not held], validate=False), held)
        for held in parts
    ]
    return treebank.name, "cross-validated", 100 * np.mean(np.concatenate(results))


def load_time(name: str) -> float:
    start = time.perf_counter()
    wordseam.load(name)
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    rows = [
        detokenized(each)
        for each in find_treebanks(parser(__doc__).parse_args().shared / "data" / "ud")
        if each.name.endswith("-PUD") and each.language_code not in UNSPACED
    ]
    mean = ("mean", "", np.mean([row[2] for row in rows]))
    print_table(("Treebank", "Model", "Sentences rebuilt exactly, %"), [*rows, mean])

    groups: dict[str, list[tuple[float, float, str]]] = {}
    for entry in wordseam.list_models():
        script = [sys.executable, "-c", FIRST_LOAD, entry["code"]]
        first = min(float(subprocess.check_output(script)) for _ in range(2))
        later = min(load_time(entry["code"]) for _ in range(3))
        group = "with a word list" if "Word list" in entry["credit"] else "without"
        groups.setdefault(group, []).append((first, later, entry["code"]))
    table = []
    for group, times in groups.items():
        first, later, _ = zip(*times, strict=True)
        summaries = (f"{np.median(each):.0f}, {max(each):.0f}" for each in (first, later))
        table.append((f"{len(times)} {group}", *summaries))
    print_table(("Models", "First load: median, most (ms)", "Later loads"), table)


if __name__ == "__main__":
    main()
