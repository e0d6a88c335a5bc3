"""Times wordseam beside its peers on one core, on text that no model was trained on."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import blingfire
import sentencex
from common import parser, print_table

import wordseam
from wordseam.files import read_lines

Work = Callable[[str], object]

TEXTS = (
    ("en", "NTREX", "ntrex-raw/newstest2019-src.eng.txt.xz"),
    ("en", "Europarl", "europarl/en.txt.xz"),
)
SENTENCES_A_DOCUMENT = 100
ROUNDS = 5
# Builds the tables and touches the buffers, but leaves no word in a cache.
WARM_UP = "0, 0. " * 5000


def seconds(work: Work, texts: Sequence[str]) -> float:
    start = time.perf_counter()
    for text in texts:
        work(text)
    return time.perf_counter() - start


def race(language: str, method: str, peer: Work, texts: Sequence[str]) -> tuple[float, float]:
    """Both speeds in MB/s, each the best of several turns. Each turn has a fresh tokenizer."""
    turns = []
    for _ in range(ROUNDS):
        ours = getattr(wordseam.load(language), method)
        ours(WARM_UP)
        turns.append((seconds(ours, texts), seconds(peer, texts)))
    megabytes = sum(len(text.encode()) for text in texts) / 1e6
    fastest, fastest_peer = map(min, zip(*turns, strict=True))
    return megabytes / fastest, megabytes / fastest_peer


def blingfire_words(text: str) -> list[str]:
    return blingfire.text_to_words(text).split(" ")


def races(data: Path, language: str, name: str, path: str) -> list[tuple[object, ...]]:
    lines = [line.strip() for line in read_lines(data / path) if line.strip()]
    step = SENTENCES_A_DOCUMENT
    documents = [" ".join(lines[at : at + step]) for at in range(0, len(lines), step)]
    contests: list[tuple[str, str, Work]] = [
        ("tokenize", "BlingFire", blingfire_words),
        ("spans", "BlingFire's offsets", blingfire.text_to_words_with_offsets),
        ("words", "BlingFire", blingfire_words),
        ("sentences", "sentencex", lambda text: sentencex.segment(language, text)),
    ]
    rows: list[tuple[object, ...]] = []
    for method, peer_name, peer in contests:
        for size, texts in (("sentences", lines), ("documents", documents)):
            ours, theirs = race(language, method, peer, texts)
            speeds = (f"{ours:.0f}", f"{theirs:.1f}", f"{ours / theirs:.1f}x")
            rows.append((f"`{method}`", f"{language} {name}, {size}", peer_name, *speeds))
    return rows


def main() -> None:
    data = parser(__doc__).parse_args().shared / "data"
    rows = [row for text in TEXTS for row in races(data, *text)]
    print_table(("Call", "Text", "Peer", "MB/s", "Peer's MB/s", "Ratio"), rows)


if __name__ == "__main__":
    main()
