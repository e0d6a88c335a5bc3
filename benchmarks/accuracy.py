"""Trains on each treebank of the comparison sets, and scores its test file beside the peer."""

import csv
import re
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

import numpy as np
from common import parser, print_table, slashed

import wordseam
from wordseam.cataloguing.sources import Lists
from wordseam.files import read_lines
from wordseam.treebanks import Treebank, apart_from, as_published

UNSPACED = ("Chinese-GSDSimp", "Japanese-GSD", "Vietnamese-VTB", "Thai-TUD")


class Job(NamedTuple):
    folder: str
    split: str
    base: str | None


def measure(data: Path, job: Job) -> tuple[float, ...]:
    """Token, sentence and word F1, and token recall."""
    treebank = Treebank(data / job.folder)
    test = as_published(treebank.files("test"))
    corpus = apart_from(as_published(treebank.files(job.split)), test)
    lists = Lists.find(treebank.language_code, data / "wordlists", data / "abbreviations")
    tokenizer = wordseam.train(
        corpus,
        base=job.base,
        validate=False,
        lexicon=lists.words,
        abbreviations=lists.abbreviations,
    )
    scores = wordseam.evaluate(tokenizer, test)
    return scores.tokens.f1, scores.sentences.f1, scores.words.f1, scores.tokens.recall


def khmer_f1(folder: Path) -> float:
    train, test = (
        [re.sub("[_~^]", "", line).split() for line in read_lines(folder / name)]
        for name in ("train6.word.xz", "OPEN-TEST.word.xz")
    )
    tested = set(map("".join, test))
    unseen = [sentence for sentence in train if "".join(sentence) not in tested]
    return wordseam.evaluate(wordseam.train(unseen, validate=False), test).tokens.f1


def read_tsv(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(read_lines(path), delimiter="\t"))


def peer(row: dict[str, str]) -> list[float]:
    return [
        float(row[f"peer_{level}"])
        for level in ("tokens", "sentences", "words")
        if row[f"peer_{level}"]
    ]


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--each", action="store_true", help="also print every treebank")
    arguments = options.parse_args()
    data, reference = arguments.shared / "data", arguments.shared / "reference"
    listed = read_tsv(reference / "comparison-sets.tsv")
    runs = [("full", "mul"), ("full", None), ("small", "mul"), ("small", None), ("paper", None)]
    summary = []
    with Pool() as pool:
        for name, base in runs:
            rows = [row for row in listed if row["set"] == name]
            jobs = [Job(row["folder"], row["train_on"], base) for row in rows]
            results = np.array(pool.map(partial(measure, data), jobs, chunksize=1))
            ours = results[:, 3:] if name == "paper" else results[:, :3]
            peers = np.array([peer(row) for row in rows])
            label = f"`{name}`, {'from `mul`' if base else 'no base'}"
            if arguments.each:
                names = [Path(row["folder"]).name for row in rows]
                each = zip(names, map(slashed, ours), map(slashed, peers), strict=True)
                print_table((label, "wordseam", "peer"), each)
            summary.append((label, slashed(ours.mean(0), 3), slashed(peers.mean(0))))
            if name == "paper":
                rest = ["Vietnamese" not in row["folder"] for row in rows]
                means = (slashed(values[rest].mean(0), 3) for values in (ours, peers))
                summary.append((label + ", without Vietnamese", *means))
        print_table(("Set", "wordseam", "peer"), summary)

        jobs = [Job(f"ud/UD_{name}", "train", "mul") for name in UNSPACED]
        ours = [result[0] for result in pool.map(partial(measure, data), jobs, chunksize=1)]
    published = read_tsv(reference / "published.tsv")
    best = [
        max(float(r["tokens_f1"] or 0) for r in published if r["treebank"] == n) for n in UNSPACED
    ]
    khmer = ("Khmer khPOS, no list", khmer_f1(data / "khmer-khpos"), "")
    print_table(
        ("Token F1", "wordseam", "best published"), [*zip(UNSPACED, ours, best, strict=True), khmer]
    )


if __name__ == "__main__":
    main()
