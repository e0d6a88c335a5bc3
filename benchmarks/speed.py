"""Times each call beside its fastest peer, and beside `tokenize`, on one core."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import blingfire
import fugashi
import pyarrow as pa
import rjieba
import sentencex
from common import parser, print_table
from matplotlib.figure import Figure
from timing import documents_of, fresh, megabytes, seconds, sentences_of

from wordseam import Tokenizer
from wordseam.conversion import Conversion

Work = Callable[[str], object]

ROUNDS = 9
SPACED = ("en", "de", "fr", "ru", "en Europarl")
FORMATS = ("lines", "horizontal", "vertical", "sentences", "conllu", "jsonl", "iob")


class Race(NamedTuple):
    call: str
    name: str
    size: str
    peer_name: str
    peer: Work


def blingfire_words(text: str) -> list[str]:
    return blingfire.text_to_words(text).split(" ")


def races() -> Iterator[Race]:
    for size in ("documents", "sentences"):
        for name in SPACED:
            yield Race("tokenize", name, size, "BlingFire", blingfire_words)
    for name in SPACED:
        offsets = blingfire.text_to_words_with_offsets
        yield Race("spans", name, "documents", "BlingFire's offsets", offsets)
    for size, names in (("documents", SPACED), ("sentences", SPACED[:1])):
        for name in names:
            yield Race("sentences", name, size, "sentencex", partial(sentencex.segment, name[:2]))
    mecab = fugashi.Tagger("-Owakati")
    yield Race("tokenize", "zh", "documents", "rjieba", rjieba.cut)
    yield Race("tokenize", "ja", "documents", "MeCab", lambda text: mecab.parse(text).split())


def speeds(data: Path, race: Race) -> tuple[float, float]:
    """Both in MB/s, each the best of several turns. Each turn has a fresh tokenizer."""
    texts = (documents_of if race.size == "documents" else sentences_of)(data, race.name)
    turns = [
        (seconds(getattr(fresh(race.name), race.call), texts), seconds(race.peer, texts))
        for _ in range(3 if "Europarl" in race.name else ROUNDS)
    ]
    ours, theirs = map(min, zip(*turns, strict=True))
    return megabytes(texts) / ours, megabytes(texts) / theirs


def beside_tokenize(data: Path, name: str, folder: Path) -> dict[str, float]:
    documents = documents_of(data, name)
    (path := folder / "text").write_text("\n".join(documents), encoding="utf-8")
    column = pa.array(documents)

    def convert(to: str, tokenizer: Tokenizer) -> float:
        return seconds(lambda _: sum(map(len, Conversion(to).run(tokenizer, [path]))), [""])

    timers: dict[str, Callable[[Tokenizer], float]] = {
        "`tokenize`": lambda tokenizer: seconds(tokenizer.tokenize, documents),
        "`words`": lambda tokenizer: seconds(tokenizer.words, documents),
        "`tok(text)`": lambda tokenizer: seconds(tokenizer, documents),
        "`arrow`": lambda tokenizer: seconds(tokenizer.arrow, [column]),
        **{f"`--to {to}`": partial(convert, to) for to in FORMATS},
    }
    best = {call: min(timer(fresh(name)) for _ in range(ROUNDS)) for call, timer in timers.items()}
    unit = best.pop("`tokenize`")
    return {call: time / unit for call, time in best.items()}


def draw(results: dict[Race, tuple[float, float]], path: Path) -> None:
    shown = {r: s for r, s in results.items() if r.size == "documents" and r.call != "spans"}
    figure = Figure(figsize=(8, 5.5), layout="constrained")
    axes = figure.subplots()
    for side, (label, colour) in enumerate((("wordseam", "#1f6fb2"), ("peer", "#b0b0b0"))):
        places = [at - 0.2 + 0.4 * side for at in range(len(shown))]
        bars = axes.barh(places, [s[side] for s in shown.values()], 0.4, label=label, color=colour)
        names = [f"{s[side]:.0f} {race.peer_name * side}" for race, s in shown.items()]
        axes.bar_label(bars, names, padding=3, fontsize=8)
    axes.set_yticks(range(len(shown)), [f"{race.call}, {race.name}" for race in shown])
    axes.set(xlabel="MB/s on documents, one core", xmargin=0.12, ymargin=0.02)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    figure.savefig(path, dpi=90)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--chart", type=Path, help="a PNG file to draw the first table in")
    arguments = options.parse_args()
    data = arguments.shared / "data"
    results = {race: speeds(data, race) for race in races()}
    rows = [
        (f"`{r.call}`", f"{r.name}, {r.size}", r.peer_name, f"{a:.0f}", f"{b:.1f}", f"{a / b:.2f}x")
        for r, (a, b) in results.items()
    ]
    print_table(("Call", "Text", "Peer", "MB/s", "Peer's MB/s", "Ratio"), rows)
    if arguments.chart:
        draw(results, arguments.chart)
    names = (*SPACED, "zh")
    with tempfile.TemporaryDirectory() as folder:
        columns = [beside_tokenize(data, name, Path(folder)) for name in names]
    rows = [(call, *(f"{each[call]:.1f}" for each in columns)) for call in columns[0]]
    print_table(("Time, where `tokenize` takes 1", *names), rows)


if __name__ == "__main__":
    main()
