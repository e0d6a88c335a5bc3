"""Texts that no built-in model was trained on, and ways to time work on them."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import wordseam
from wordseam.corpus import gather
from wordseam.files import read_lines

COMMAND = Path(sys.executable).with_name("wordseam")
SOURCES = {
    "en": "ntrex-raw/*.eng.txt.xz",
    "de": "ntrex-raw/*.deu.txt.xz",
    "fr": "ntrex-raw/*.fra.txt.xz",
    "ru": "ud/*/ru_*-test.conllu.xz",
    "zh": "ud/*/zh_[gp]*-test.conllu.xz",
    "ja": "ud/*/ja_*-test.conllu.xz",
    "en Europarl": "europarl/en.txt.xz",
    "fr Europarl": "europarl/fr.txt.xz",
}
# These repeat the text of another treebank.
REPEATS = ("zh_gsd-", "ja_gsdluw", "ja_pudluw")
SENTENCES_A_DOCUMENT = 100
# Builds the tables and touches the buffers, but leaves no word in a cache.
WARM_UP = "0, 0. " * 5000


def sentences_of(data: Path, name: str) -> list[str]:
    paths = sorted(path for path in data.glob(SOURCES[name]) if not path.name.startswith(REPEATS))
    if "conllu" in SOURCES[name]:
        return gather(paths)[0].sentences
    return [line.strip() for line in read_lines(paths[0]) if line.strip()]


def documents_of(data: Path, name: str) -> list[str]:
    sentences, step = sentences_of(data, name), SENTENCES_A_DOCUMENT
    space = "" if name in ("zh", "ja") else " "
    return [space.join(sentences[at : at + step]) for at in range(0, len(sentences), step)]


def english_lines(data: Path) -> list[str]:
    """All the raw English that there is."""
    patterns = (SOURCES["en"], SOURCES["en Europarl"], "craft/*.txt.xz", "multext*/*en*.raw.*")
    return [
        line for each in patterns for path in sorted(data.glob(each)) for line in read_lines(path)
    ]


def fresh(name: str) -> wordseam.Tokenizer:
    tokenizer = wordseam.load(name.split()[0])
    tokenizer(WARM_UP), tokenizer.tokenize(WARM_UP)
    return tokenizer


def megabytes(texts: Iterable[str]) -> float:
    return sum(len(text.encode()) for text in texts) / 1e6


def seconds(work: Callable[[str], object], texts: Iterable[str]) -> float:
    start = time.perf_counter()
    for text in texts:
        work(text)
    return time.perf_counter() - start


class Usage(NamedTuple):
    seconds: float
    megabytes: float


# A process starts with its parent's peak memory, so a small one stands between.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e3)
"""


def usage(arguments: Sequence[object], rounds: int = 1) -> Usage:
    """The best of several runs of a whole process."""
    script = [sys.executable, "-c", MEASURE, *map(str, arguments)]
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    runs = (subprocess.check_output(script, env=environment).split() for _ in range(rounds))
    return min(Usage(*map(float, run)) for run in runs)
