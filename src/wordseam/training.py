"""Trains a tokenizer with any engine, and estimates how good it is."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, replace
from itertools import compress
from pathlib import PurePath
from typing import Any

import numpy as np

from wordseam.catalogue import GENERAL, find_model
from wordseam.checks import quick_findings
from wordseam.cluster import on_cluster
from wordseam.corpus import Corpus, Paths, Reading, documents, joined_corpus, listed
from wordseam.document import Document, Gap
from wordseam.engines import Lesson, engine_settings, is_slow, train_engine
from wordseam.errors import WordseamError
from wordseam.evaluation import signature
from wordseam.files import StrPath, in_encoding
from wordseam.fingerprints import remembering, share_seen
from wordseam.formats.wordlists import read_lexicon, read_terms
from wordseam.model import Model
from wordseam.scoring import Scores, score
from wordseam.tokenizer import Tokenizer
from wordseam.treebanks import SHORTEST_LEAK, sentence_key
from wordseam.version import VERSION
from wordseam.wordlist import Entry

LARGE_CORPUS_TOKENS = 50_000
FOLDS = 5
SPOTS_KEPT = 3
UNRECORDED = ("workers", "elman_text")


def train(
    corpus: Corpus,
    *,
    engine: str = "linear",
    base: StrPath | Tokenizer | None = GENERAL,
    commercial: bool = False,
    lexicon: StrPath | Iterable[str | Entry] | None = None,
    abbreviations: StrPath | Iterable[str] | None = None,
    format: str | None = None,
    joiner: str = "",
    raw: Paths = (),
    encoding: str | None = None,
    seed: int = 0,
    validate: bool = True,
    name: str = "",
    licence: str = "",
    credit: str = "",
    scheduler: str | None = None,
    progress: Callable[[float], None] | None = None,
    **settings: Any,
) -> Tokenizer:
    """Learns from a path, several paths, Documents, or sentences as lists of tokens.

    A `linear` model starts from `base`, or from nothing if that is None; its `lexicon` and
    `abbreviations` are a file or the words themselves. Other engines take their own `settings`.
    `raw` is the same text untokenized, for a corpus without spacing, which is otherwise guessed.
    A template search runs on the Dask cluster whose `scheduler` address is given.

    The model is fitted on the whole corpus. With `validate`, scores from separate fits on held-out
    text go into `model.about["scores"]`.
    """
    checked = engine_settings(engine, settings)
    start = starting_model(engine, base, commercial)
    if engine != "linear" and (lexicon or abbreviations):
        raise WordseamError(f"the {engine} engine uses no word lists; leave them out")
    if isinstance(lexicon, str | os.PathLike):
        lexicon = read_lexicon(in_encoding(lexicon, encoding))
    if isinstance(abbreviations, str | os.PathLike):
        abbreviations = read_terms(in_encoding(abbreviations, encoding))
    entries = [Entry(word) if isinstance(word, str) else word for word in lexicon or ()]
    items, reading = listed(corpus), Reading(format, joiner, raw, encoding)
    found = list(documents(items, reading))
    document, files = joined_corpus(items, found, reading, start)
    lesson = Lesson(document, start, entries, list(abbreviations or ()), seed % 2**32)

    splits = list(held_out_splits(document, once=is_slow(engine))) if validate else []
    report = progress or (lambda share: None)

    def fit(taught: Lesson, number: int) -> Model:
        runs = len(splits) + 1
        with on_cluster(scheduler):
            return train_engine(
                engine, replace(taught, progress=lambda s: report((number + s) / runs)), checked
            )

    model = fit(lesson, 0)
    about = describe(lesson, files, name, licence, credit)
    about["findings"] = [
        replace(
            each, spots=[s._replace(file=PurePath(s.file).name) for s in each.spots[:SPOTS_KEPT]]
        ).as_dict()
        for each in quick_findings([] if raw else [each for each in found if each.origin])
    ]
    about["settings"] = {k: v for k, v in asdict(checked).items() if k not in UNRECORDED}
    if splits:
        # A base that knows the held-out sentences would flatter the scores.
        fair = replace(lesson, base=None) if start and share_seen(start, document) else lesson
        total = Scores()
        for number, (taught, held) in enumerate(splits, 1):
            tokenizer = Tokenizer(fit(replace(fair, corpus=taught), number))
            total += score(held, tokenizer(held.text))
        signed = signature(
            document,
            files,
            engine=engine,
            base=fair.base.about.get("name", "") if fair.base else "none",
            held_out=f"{len(splits)} folds" if len(splits) > 1 else f"{total.tokens.gold} tokens",
        )
        about["scores"] = replace(total, signature=signed).as_dict()
        about["spaces_suffice"] = not np.any(document.gaps == Gap.NONE) and not any(
            " " in token for token in document.tokens
        )
        about["scored_without_base"] = fair is not lesson
    report(1)
    model = replace(model, about=about, corrections=start.corrections if start else {})
    return Tokenizer(remembering(model, [document], start))


def starting_model(
    engine: str, base: StrPath | Tokenizer | None, commercial: bool = False
) -> Model | None:
    if base is None or (engine != "linear" and base == GENERAL):
        return None
    model = base.model if isinstance(base, Tokenizer) else find_model(base, commercial)
    if {engine, model.engine} != {"linear"}:
        raise WordseamError("only a linear model can start from a base, which must be linear too")
    return model


def held_out_splits(corpus: Document, once: bool) -> Iterator[tuple[Document, Document]]:
    """Training and test text: a tenth of a large corpus, or each fifth of a small one in turn.

    An engine that is slow to train gets only the first split.
    """
    sentences = list(corpus.by_sentence())
    keys = [sentence_key(each) if len(each) >= SHORTEST_LEAK else None for each in sentences]
    is_large = len(corpus.spans) >= LARGE_CORPUS_TOKENS
    folds = min(10 if is_large else FOLDS, len(sentences))
    # Long runs of sentences keep a text's own words out of training; several runs mix genres.
    runs = folds * max(1, min(5, len(sentences) // (40 * folds)))
    fold_of = np.arange(len(sentences)) * runs // len(sentences) % folds
    for fold in range(0 if folds < 2 else 1 if is_large or once else folds):
        # A sentence that the corpus repeats must not be on both sides.
        known = set(compress(keys, fold_of != fold)) - {None}
        is_held = (fold_of == fold) & [key not in known for key in keys]
        taught, held = (
            replace(Document.from_sentences(compress(sentences, chosen)), spacing=corpus.spacing)
            for chosen in (fold_of != fold, is_held)
        )
        if len(held.spans):
            yield taught, held


def describe(
    lesson: Lesson, files: list[str], name: str, licence: str, credit: str
) -> dict[str, Any]:
    corpus, base = lesson.corpus, lesson.base
    about: dict[str, Any] = {
        "name": name or (files[0].partition(".")[0] if files else "unnamed"),
        "licence": licence,
        "credit": credit,
        "wordseam": VERSION,
        "seed": lesson.seed,
        "corpus": {
            "files": files,
            "tokens": len(corpus.spans),
            "sentences": len(corpus.sentence_ends),
            "spacing": corpus.spacing,
        },
    }
    if base:
        about["base"] = {key: base.about.get(key) for key in ("name", "licence", "credit", "base")}
        about["base"]["digest"] = base.digest
    if lesson.lexicon:
        known = {entry.word.casefold() for entry in lesson.lexicon}
        words = [token.casefold() for token in corpus.tokens if token[0].isalpha()]
        covered = 100 * sum(word in known for word in words) / max(len(words), 1)
        about["lexicon"] = {"words": len(known), "coverage": covered}
    return about
