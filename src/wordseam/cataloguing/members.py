"""Trains, scores and stores one model of a catalogue."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from wordseam.cataloguing.sources import Lists, Source, lexicon_in
from wordseam.corpus import gather
from wordseam.document import Document
from wordseam.engines import in_one_process
from wordseam.engines.linear.parameters import WordList, take_apart
from wordseam.engines.linear.training.lexicons import pack_lexicon
from wordseam.evaluation import evaluate
from wordseam.files import write_file
from wordseam.jobs import file_digest
from wordseam.licences import combined
from wordseam.model import SUFFIX, Model, read_shared
from wordseam.scripts import OTHER_SCRIPTS
from wordseam.tokenizer import Tokenizer
from wordseam.training import train
from wordseam.treebanks import apart_from

CAUTION = 0.4


@dataclass(frozen=True)
class Workshop:
    """What all the jobs of a catalogue share."""

    folder: str
    engine: str
    settings: Mapping[str, Any]
    seed: int
    compact: bool
    base: Path | None = None

    def path(self, code: str) -> Path:
        return Path(self.folder, code + SUFFIX)

    def general(self) -> Tokenizer | None:
        return Tokenizer(read_shared(self.base)) if self.base else None

    def train(
        self, corpus: Document, source: Source, base: Tokenizer | None, validate: bool
    ) -> Model:
        own: dict[str, Any] = {}
        if self.engine == "linear":
            own = {"caution": CAUTION * source.is_punctuated, "hasty": source.is_punctuated}
            own["pruned"] = self.compact
        if rewrite := OTHER_SCRIPTS.get(source.language_code) if not validate else None:
            sentences = list(corpus.by_sentence())
            sentences += [[t._replace(form=rewrite(t.form)) for t in each] for each in sentences]
            corpus = replace(Document.from_sentences(sentences), spacing=corpus.spacing)
        return train(
            corpus,
            engine=self.engine,
            base=base,
            lexicon=lexicon_in(source.lists.words),
            abbreviations=source.lists.abbreviations,
            seed=self.seed,
            validate=validate,
            **own | in_one_process(self.engine, self.settings),
        ).model

    def described(
        self, model: Model, source: Source, names: Sequence[str], terms: Sequence[tuple[str, str]]
    ) -> Model:
        """With its sources, and its scores on the treebank's test file unless it has its own."""
        about = {**model.about, "name": source.treebank.name}
        about |= combined([*terms, *source.lists.terms()])
        about["corpus"] = {**about["corpus"], "treebanks": list(names)}
        if general := self.base and read_shared(self.base):
            about["base"] = {key: general.about.get(key) for key in ("name", "licence")}
        about["cross_validated"] = "scores" in about
        if (
            "scores" not in about
            and (files := source.treebank.files("test"))
            and source.training_tokens
        ):
            about["scores"] = evaluate(Tokenizer(replace(model, about=about)), files).as_dict()
        return replace(model, about=about)

    def store(self, code: str, model: Model, words: str = "", level: int = 9) -> dict[str, Any]:
        """Returns what a job reports of it."""
        shared = [self.base, self.path(words) if words else None] if self.compact else []
        relative_to = {path.stem: read_shared(path) for path in shared if path}
        write_file(self.path(code), [model.to_bytes(relative_to, level)])
        files = {self.path(code).name: file_digest(self.path(code))}
        return {"code": code, "about": model.about, "files": files}


def word_list_code(source: Source) -> str:
    return f"words-{source.language_code}" if source.lists.words else ""


def write_word_list(shop: Workshop, language_code: str, lists: Lists) -> dict[str, Any]:
    """The compact models of a language share it."""
    inherited = read_shared(shop.base).parts if shop.base else {}
    start = (
        WordList(inherited["lexicon.lines"], inherited["lexicon.values"])
        if inherited
        else WordList()
    )
    parts = take_apart(pack_lexicon(lexicon_in(lists.words), start), "lexicon.")
    return replace(shop, base=None).store(f"words-{language_code}", Model("words", parts))


def training_text(source: Source) -> Document:
    treebank = source.treebank
    corpus, _ = gather(treebank.all_but_test() or treebank.files("test"))
    if source.training_tokens and treebank.files("test"):
        return apart_from(corpus, treebank.read("test"))
    return corpus


def train_member(shop: Workshop, source: Source) -> dict[str, Any]:
    treebank = source.treebank
    validate = not (source.training_tokens and treebank.files("test"))
    model = shop.train(training_text(source), source, shop.general(), validate)
    model = shop.described(model, source, [treebank.name], [(treebank.licence, treebank.credit)])
    return shop.store(source.code, model, word_list_code(source))
