"""Times whole commands, threads and training, and measures their memory. Needs 2 GB of disk."""

import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from common import parser, print_table
from timing import COMMAND, documents_of, english_lines, fresh, seconds, sentences_of, usage

import wordseam
from wordseam.corpus import gather
from wordseam.document import Token
from wordseam.files import write_file
from wordseam.formats.writing import Writer
from wordseam.treebanks import find_treebanks

GIGABYTE = 10**9
TRAINING_SIZES = (200_000, 2_000_000)


def start_up(folder: Path) -> None:
    (line := folder / "line").write_text("Dr. Lee isn't here, so ask me again next week.\n")
    numpy = usage([sys.executable, "-c", "import numpy"], 20).seconds
    rows = []
    for name in ("mul", "en", "zh"):
        ours = usage([COMMAND, "tokenize", "-m", name, line], 20).seconds
        rows.append((f"`-m {name}`", f"{1000 * ours:.0f}", f"{1000 * numpy:.0f}", ours / numpy))
    print_table(("One line", "ms", "`import numpy`, ms", "Ratio"), rows)


def gigabyte(data: Path, folder: Path) -> None:
    """The text repeats, so this shows memory and threads, and flatters the speed."""
    text = "".join(english_lines(data))
    rows = []
    for shape, content in (("lines", text), ("a single line", " ".join(text.split()) + " ")):
        block = content.encode()
        write_file(path := folder / "large", islice(cycle([block]), GIGABYTE // len(block) + 1))
        for to in ("lines", "conllu"):
            one, two = (
                usage([COMMAND, "tokenize", "-m", "en", "--to", to, "--workers", workers, path])
                for workers in (1, 2)
            )
            memory = f"{one.megabytes:.0f}, {two.megabytes:.0f}"
            gain = f"{one.seconds / two.seconds:.2f}x"
            rows.append((f"{shape}, `--to {to}`", f"{one.seconds:.1f}", gain, memory))
    print_table(("1 GB of", "Seconds", "Two workers", "MB with one, two"), rows)


def pipes(data: Path) -> None:
    rows = []
    for name in ("en Europarl", "fr Europarl"):
        for size, texts_of in (("documents", documents_of), ("sentences", sentences_of)):
            texts = texts_of(data, name)
            one, two = (min(piped(name, texts, n) for _ in range(7)) for n in (1, 2))
            rows.append((f"{name}, {size}", f"{1000 * one:.0f}", f"{one / two:.2f}x"))
    print_table(("`pipe` on", "ms", "Two workers"), rows)


def piped(name: str, texts: list[str], workers: int) -> float:
    tokenizer = fresh(name)
    return seconds(lambda _: sum(1 for _ in tokenizer.pipe(texts, workers)), [""])


def training(data: Path, folder: Path) -> None:
    """On every n-th sentence of the first treebanks that have training files."""
    files = (path for each in find_treebanks(data / "ud") for path in each.files("train"))
    sentences: list[list[Token]] = []
    while sum(map(len, sentences)) < TRAINING_SIZES[-1]:
        sentences += gather(next(files))[0].by_sentence()
    rows = []
    for size in TRAINING_SIZES:
        corpus = wordseam.Document.from_sentences(sentences[:: TRAINING_SIZES[-1] // size])
        corpus = corpus.part(0, int(corpus.sentence_ends.searchsorted(size)))
        write_file(path := folder / "corpus.conllu", Writer("conllu").write([[corpus]]))
        used = usage([COMMAND, "train", path, "-o", folder / "model"])
        rows.append((f"{len(corpus.spans):,}", f"{used.seconds:.1f}", f"{used.megabytes:.0f}"))
    print_table(("Training tokens", "Seconds", "MB"), rows)


def main() -> None:
    data = parser(__doc__).parse_args().shared / "data"
    with tempfile.TemporaryDirectory() as folder:
        start_up(Path(folder))
        pipes(data)
        gigabyte(data, Path(folder))
        training(data, Path(folder))


if __name__ == "__main__":
    main()
