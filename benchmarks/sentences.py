"""Counts missed and false sentence ends on text unlike the training data, beside other splitters.

Every splitter gets one paragraph at a time, with its sentences run on.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate
from multiprocessing import Pool
from pathlib import Path

import blingfire
import pysbd
import sentencex
from common import parser, print_table
from nltk.tokenize.punkt import PunktSentenceTokenizer

import wordseam
from wordseam.corpus import gather
from wordseam.document import BLANKS, Document, Gap
from wordseam.files import read_lines
from wordseam.treebanks import Treebank, find_treebanks

Paragraph = list[str]

NTREX = {"de": "deu", "en": "eng", "es": "spa", "fr": "fra", "he": "heb", "it": "ita"}
NTREX |= {"nl": "nld", "pl": "pol", "pt": "por", "tr": "tur"}
# `hi` is trained on Hindi-PUD, and Thai marks no sentence ends.
PUD = ("de", "en", "es", "fi", "fr", "it", "ja", "pt", "ru", "tr", "zh")
SPLITTERS = ("wordseam", "Punkt", "pySBD", "sentencex", "BlingFire")
LINES_A_PARAGRAPH = 20
# The first CRAFT articles helped to choose a setting of the built-in models.
TUNED_ON = 4


def paragraphs_of(document: Document) -> Iterator[Paragraph]:
    """Each sentence keeps the space after it, if it has one."""
    paragraph: Paragraph = []
    gaps = document.gaps[document.sentence_ends - 1]
    for sentence, gap in zip(document.sentences, gaps, strict=True):
        paragraph.append(sentence + " " * bool(gap))
        if gap == Gap.BLANK_LINE:
            yield paragraph
            paragraph = []


def gold_paragraphs(data: Path, source: str, language: str) -> list[Paragraph]:
    if source == "CRAFT":
        return list(paragraphs_of(gather(sorted(data.glob("craft/*.conllu.xz"))[TUNED_ON:])[0]))
    if source == "PUD":
        return list(paragraphs_of(gather(data.glob(f"ud/*/{language}_pud-ud-test*"))[0]))
    path = next(data.glob(f"ntrex-raw/*.{NTREX[language]}.txt.xz"))
    lines = [line.strip() + " " for line in read_lines(path)]
    return [lines[at : at + LINES_A_PARAGRAPH] for at in range(0, len(lines), LINES_A_PARAGRAPH)]


def splitters(data: Path, language: str) -> list[Callable[[str], Iterable[str]] | None]:
    ours = wordseam.load(language)
    names = ours.model.about["corpus"]["treebanks"]
    treebanks: list[Treebank] = [t for t in find_treebanks(data / "ud") if t.name in names]
    corpus, _ = gather(path for t in treebanks for path in t.files("train") + t.files("dev"))
    has_rules = language in pysbd.languages.LANGUAGE_CODES
    return [
        ours.sentences,
        PunktSentenceTokenizer(corpus.text).tokenize,
        pysbd.Segmenter(language, clean=False).segment if has_rules else None,
        partial(sentencex.segment, language),
        lambda text: blingfire.text_to_sentences(text).split("\n"),
    ]


def ends(sentences: Iterable[str]) -> set[int]:
    """Counted in visible characters, since splitters treat whitespace differently."""
    return set(list(accumulate(filter(None, (len(BLANKS.sub("", s)) for s in sentences))))[:-1])


def count_errors(data: Path, job: tuple[str, str]) -> list[int | None]:
    paragraphs = gold_paragraphs(data, *job)
    return [
        split and sum(len(ends(gold) ^ ends(split("".join(gold).strip()))) for gold in paragraphs)
        for split in splitters(data, job[1])
    ]


def main() -> None:
    data = parser(__doc__).parse_args().shared / "data"
    jobs = [("CRAFT", "en"), *(("NTREX", each) for each in NTREX), *(("PUD", each) for each in PUD)]
    with Pool() as pool:
        results = dict(zip(jobs, pool.map(partial(count_errors, data), jobs, 1), strict=True))
    rows = [(" ".join(job), *("" if n is None else n for n in row)) for job, row in results.items()]
    print_table(("Errors", *SPLITTERS), rows)
    totals = []
    for source in ("CRAFT", "NTREX", "PUD"):
        own = [row for job, row in results.items() if job[0] == source]
        shared = [row for row in own if None not in row]
        for group in [own] if shared == own else [own, shared]:
            sums = ("" if None in column else sum(column) for column in zip(*group, strict=True))
            totals.append((source, len(group), *sums))
    print_table(("Errors", "languages", *SPLITTERS), totals)


if __name__ == "__main__":
    main()
