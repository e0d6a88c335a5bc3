"""Finds what in a corpus would spoil training, or flatter its scores."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from wordseam.checks import Finding, Spot, quick_findings, spot
from wordseam.corpus import Corpus, Reading, documents, is_path, listed
from wordseam.document import Document, Gap
from wordseam.treebanks import SHORTEST_LEAK, Treebank, is_split, sentence_key

LONGEST_RUN = 4


def audit(
    corpus: Corpus,
    format: str | None = None,
    *,
    test: Corpus = (),
    joiner: str = "",
    encoding: str | None = None,
) -> list[Finding]:
    """Without `test`, files with `test` in their names are that. A folder is a treebank."""
    items = [
        each
        for item in listed(corpus)
        for each in (Treebank(Path(item)).files() or [item] if is_folder(item) else [item])
    ]
    tests = listed(test) or [item for item in items if is_path(item) and is_split(item, "test")]
    training, tested = (
        list(documents(group, Reading(format, joiner, (), encoding), may_be_withheld=True))
        for group in ([item for item in items if not (is_path(item) and item in tests)], tests)
    )
    everything = training + tested
    findings = [*quick_findings(everything)]
    if not any(each.kind == "withheld" for each in findings):
        findings += [two_ways(everything), leaks(training, tested)]
    return [each for each in findings if each.count]


def is_folder(item: object) -> bool:
    return is_path(item) and Path(str(item)).is_dir()


def two_ways(corpus: Sequence[Document]) -> Finding:
    """Counts the rarer way of each string that is one token here and several there."""
    whole: dict[str, list[tuple[Document, int]]] = defaultdict(list)
    for document in corpus:
        for token, form in enumerate(document.tokens):
            whole[form].append((document, token))
    split: dict[str, list[tuple[Document, int, int]]] = defaultdict(list)
    for document in corpus:
        for first, size, form in runs(document):
            if form in whole:
                split[form].append((document, first, size))
    spots = []
    for form in sorted(split, key=lambda form: -min(len(split[form]), len(whole[form]))):
        document, first, size = split[form][0]
        pieces = " ".join(document.text[a:b] for a, b in document.spans[first : first + size])
        note = f"{len(whole[form])} × {form!r}, {len(split[form])} × {pieces!r}"
        rarer = min(whole[form], [each[:2] for each in split[form]], key=len)
        spots += [spot(document, token, note) for document, token in rarer]
    advice = "Make them agree, unless the context decides."
    return Finding.of(
        "inconsistent",
        f"the rarer way of a string that is tokenized in two ({len(split)} such strings)",
        advice,
        spots,
    )


def runs(document: Document) -> Iterator[tuple[int, int, str]]:
    """Of touching tokens, but not at the end of a sentence, where `etc.` may give up its dot."""
    touches = document.gaps == Gap.NONE
    touches[document.sentence_ends[document.sentence_ends > 1] - 2] = False
    touches[document.sentence_ends - 1] = False
    firsts = np.flatnonzero(touches)
    for size in range(2, LONGEST_RUN + 1):
        starts, ends = document.spans[firsts, 0], document.spans[firsts + size - 1, 1]
        for first, start, end in zip(firsts.tolist(), starts.tolist(), ends.tolist(), strict=True):
            yield first, size, document.text[start:end]
        firsts = firsts[touches[firsts + size - 1]]


def leaks(training: Sequence[Document], tests: Sequence[Document]) -> Finding:
    known = dict(long_sentences(training)) if tests else {}
    spots: list[Spot] = []
    for key, place in long_sentences(tests):
        if key in known:
            other = spot(*known[key], "")
            spots.append(spot(*place, f"also in {other.file}, line {other.line}"))
    advice = "Remove them from training, or the scores will be too high."
    return Finding.of("leaked", "a test sentence is also in training", advice, spots)


def long_sentences(corpus: Sequence[Document]) -> Iterator[tuple[str, tuple[Document, int]]]:
    for document in corpus:
        for end, sentence in zip(document.sentence_ends, document.by_sentence(), strict=True):
            if len(sentence) >= SHORTEST_LEAK:
                yield sentence_key(sentence), (document, int(end) - len(sentence))
