"""Chooses the model that does best on a language's ordinary written text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from math import sqrt
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wordseam.catalogue import GENERAL
from wordseam.cataloguing.members import Workshop, training_text, word_list_code
from wordseam.cataloguing.sources import Extra, Source, untested
from wordseam.corpus import gather
from wordseam.document import Document, run_on
from wordseam.evaluation import evaluate
from wordseam.licences import Terms, terms_of
from wordseam.model import Model, read_model
from wordseam.scoring import LEVELS, distance, matching_spans
from wordseam.tokenizer import Tokenizer

Member = tuple[Source, Mapping[str, Any]]
"""With what the job that trained it reported."""

POOLED = "_pooled"
EVERYDAY_GENRES = frozenset(("news", "wiki", "web", "blog"))
PROSE_GENRES = frozenset(("nonfiction", "fiction", "academic", "government", "legal"))
UNUSUAL_GENRES = frozenset(("spoken", "poetry", "social", "grammar-examples", "bible"))
# A treebank with fewer training tokens yields to one that is large but has only a test file.
FEWEST_TOKENS = 5_000
THIN_TOKENS = 100_000
AGREEING_F1 = 97.5
PARTLY_AGREEING_F1 = 96
# Errors within this factor of the fewest, plus this much, are a tie.
TIE_FACTOR = 1.15
TIE_MARGIN = 0.05


class Candidate(NamedTuple):
    code: str
    terms: Terms
    errors: float


def standing(source: Source) -> int:
    """How ordinary its text is, from 3 for everyday writing down to 0."""
    genres = source.treebank.genres
    if not source.is_punctuated and source.lists.words is None:
        return 0
    written = 3 if genres & EVERYDAY_GENRES else 2 if genres & PROSE_GENRES else 1
    return written if source.has_spacing else 1


@dataclass(frozen=True)
class Yardstick:
    """The test files of the treebanks whose text is the most ordinary."""

    tests: Sequence[tuple[Source, Document]]

    def judge(self, code: str, model: Model) -> Candidate:
        tokenizer = Tokenizer(model)
        total = weights = 0.0
        for source, test in self.tests:
            is_own = source.code == code and "scores" in model.about
            scores = model.about["scores"] if is_own else evaluate(tokenizer, test).as_dict()
            tokens, sentences, words = (scores[level]["f1"] for level in LEVELS)
            # Where sentences end in speech says little of where they end in writing.
            errors = distance(tokens, sentences if standing(source) > 1 else 100, words)
            genres = source.treebank.genres
            weight = sqrt(source.tokens) * (1 + len(genres - UNUSUAL_GENRES)) / (1 + len(genres))
            total += weight * errors
            weights += weight
        return Candidate(code, terms_of(model.about.get("licence", "")), total / weights)


def choose_defaults(
    shop: Workshop, family: Sequence[Member], extras: Sequence[Extra], tested: Path
) -> dict[str, Any]:
    sources = [source for source, _ in family]
    best = max(map(standing, sources))
    ordinary = [source for source in sources if standing(source) == best]
    # Leaving out those that have only a test file keeps them fit to measure the default on.
    ordinary = [each for each in ordinary if each.training_tokens >= FEWEST_TOKENS] or ordinary
    yardstick = Yardstick(
        [
            (each, each.treebank.read("test" if each.treebank.files("test") else ""))
            for each in ordinary
        ]
    )
    judged = {
        each: yardstick.judge(each.code, read_model(shop.path(each.code))) for each in ordinary
    }
    candidates = list(judged.values())
    if general := shop.general():
        candidates.append(yardstick.judge(GENERAL, general.model))
    main = min(judged, key=lambda source: judged[source].errors)
    result: dict[str, Any] = {}
    if model := pooled(shop, main, sources, extras, tested):
        code = main.language_code + POOLED
        candidates.append(yardstick.judge(code, model))
    default = winner(candidates, best > 1)
    if model and default == code:
        result = shop.store(code, model, word_list_code(main))
    if any(each.code == default and each.terms == Terms.NON_COMMERCIAL for each in candidates):
        candidates += [
            yardstick.judge(each.code, read_model(shop.path(each.code)))
            for each in sources
            if each not in judged and standing(each) >= min(best, 1)
        ]
        allowed = [each for each in candidates if each.terms < Terms.NON_COMMERCIAL]
        commercial = winner(
            [each for each in allowed if not each.code.endswith(POOLED)], is_written=False
        )
    else:
        commercial = default
    errors = {each.code: round(each.errors, 3) for each in candidates}
    return {**result, "default": default, "commercial": commercial, "errors": errors}


def winner(candidates: Sequence[Candidate], is_written: bool) -> str | None:
    """A tie goes to the freer licence; then to `mul`, if the others are not ordinary writing."""
    fewest = min((each.errors for each in candidates), default=0)
    tied = [each for each in candidates if each.errors <= TIE_FACTOR * fewest + TIE_MARGIN]

    def order(each: Candidate) -> tuple[Any, ...]:
        is_pool = each.code.endswith(POOLED)
        return each.terms, is_written or each.code != GENERAL, each.errors - TIE_MARGIN * is_pool

    return min(tied, key=order).code if tied else None


def pooled(
    shop: Workshop, main: Source, sources: Sequence[Source], extras: Sequence[Extra], tested: Path
) -> Model | None:
    """Learns from the corpora that agree with the main treebank, and last from that one."""
    if shop.engine != "linear" or not FEWEST_TOKENS <= main.training_tokens < THIN_TOKENS:
        return None
    offers = [
        (
            each.treebank.name,
            each.treebank.licence,
            each.treebank.credit,
            each.treebank.all_but_test(),
        )
        for each in sources
        if each is not main and each.training_tokens and each.is_punctuated and each.has_spacing
    ]
    offers += [
        (each.credit.partition(":")[0], each.licence, each.credit, [each.path]) for each in extras
    ]
    own = Tokenizer(read_model(shop.path(main.code)))
    strictest = max(terms_of(main.treebank.licence), Terms.GPL)
    parts = {
        (name, licence, credit): agreeing_part(untested(gather(files)[0], tested), own)
        for name, licence, credit, files in offers
        if terms_of(licence) <= strictest
    }
    agreeing = {offer: part for offer, part in parts.items() if len(part.spans)}
    if not agreeing:
        return None
    careless = replace(main, is_punctuated=False)
    kin = shop.train(run_on(agreeing.values()), careless, shop.general(), validate=False)
    model = shop.train(untested(training_text(main), tested), main, Tokenizer(kin), validate=False)
    names = [main.treebank.name, *(name for name, _, _ in agreeing)]
    terms = [(main.treebank.licence, main.treebank.credit), *(offer[1:] for offer in agreeing)]
    model = shop.described(model, main, names, terms)
    size = {"tokens": model.about["corpus"]["tokens"] + kin.about["corpus"]["tokens"]}
    about = {**model.about, "name": f"{main.treebank.language}-pooled"}
    return replace(model, about={**about, "corpus": about["corpus"] | size})


def agreeing_part(corpus: Document, tokenizer: Tokenizer) -> Document:
    """All of it, or only the sentences that are tokenized alike, or nothing."""
    spans = tokenizer.spans(corpus.text)
    f1 = matching_spans(corpus.spans, spans).f1
    if f1 >= AGREEING_F1:
        return corpus
    disputed = np.setxor1d(spans[:, 1], corpus.spans[:, 1])
    is_alike = np.full(len(corpus.sentence_ends), f1 >= PARTLY_AGREEING_F1)
    is_alike[corpus.sentence_spans[:, 1].searchsorted(disputed)] = False
    return Document.from_sentences(compress(corpus.by_sentence(), is_alike))
