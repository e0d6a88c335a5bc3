"""Times every engine on short and long lines, and the CRF beside python-crfsuite's own tagger."""

import time
import unicodedata
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import pycrfsuite
from common import parser, print_table

import wordseam
from wordseam.document import Document
from wordseam.engines import RULES
from wordseam.engines.crf.templates import Template, parse_grid
from wordseam.files import read_lines
from wordseam.treebanks import Treebank

TEMPLATE = "n3-w4-code-category-bigrams"
ENGINES = {
    "linear": {},
    "crf": {"engine": "crf", "template": TEMPLATE},
    "crf with Elman": {"engine": "crf", "template": TEMPLATE + "-elman", "elman_budget": 50_000},
    "naive-bayes": {"engine": "naive-bayes"},
    "adaboost": {"engine": "adaboost"},
    "majority": {"engine": "majority"},
}


def speed(work: Callable[[str], object], texts: list[str]) -> float:
    """In MB/s."""
    work("Ready.")
    start = time.perf_counter()
    for text in texts:
        work(text)
    return sum(len(text.encode()) for text in texts) / 1e6 / (time.perf_counter() - start)


def python_features(text: str, template: Template) -> list[list[str]]:
    """The template's features, as a program that uses python-crfsuite would write them."""
    padded = f"    {text}    "
    views = {"code": padded, "category": [unicodedata.category(each) for each in padded]}
    columns = [
        (f"{kind}{offset}=", views[kind], offset, size) for kind, size, offset in template.columns
    ]
    return [
        [
            name + "".join(view[at + offset : at + offset + size])
            for name, view, offset, size in columns
        ]
        for at in range(4, len(text) + 4)
    ]


def crfsuite_tagger(corpus: Document, folder: str) -> Callable[[str], object]:
    [template] = parse_grid(TEMPLATE)
    trainer = pycrfsuite.Trainer(params={"max_iterations": 20, "c1": 0.01}, verbose=False)
    trainer.append(
        python_features(corpus.text, template), list(map(str, corpus.character_labels()))
    )
    trainer.train(path := str(Path(folder, "crf")))
    tagger = pycrfsuite.Tagger()
    tagger.open(path)
    return lambda text: tagger.tag(python_features(text, template))


def main() -> None:
    data = parser(__doc__).parse_args().shared / "data"
    corpus = Treebank(data / "ud" / "UD_English-EWT").read("dev").part(0, 800)
    lines = [line.strip() for line in read_lines(data / "europarl" / "en.txt.xz")]
    text = " ".join(lines)
    inputs = (lines[:500], [text[:20_000]], [text[:200_000]])
    works = {
        name: wordseam.train(corpus, validate=False, **settings).tokenize
        for name, settings in ENGINES.items()
    } | {rule: wordseam.load(rule).tokenize for rule in RULES}
    with TemporaryDirectory() as folder:
        works["python-crfsuite"] = crfsuite_tagger(corpus, folder)
        speeds = {name: [speed(work, texts) for texts in inputs] for name, work in works.items()}
    rows = [(name, *(f"{each:.3g}" for each in row)) for name, row in speeds.items()]
    pairs = zip(speeds["crf"], speeds["python-crfsuite"], strict=True)
    rows.append(("crf / python-crfsuite", *(f"{ours / theirs:.1f}x" for ours, theirs in pairs)))
    print_table(("MB/s", "sentences", "a line of 20 KB", "a line of 200 KB"), rows)


if __name__ == "__main__":
    main()
