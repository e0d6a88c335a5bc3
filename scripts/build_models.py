"""Rebuilds the built-in models.

    python scripts/build_models.py DATA [CODE...]

DATA holds `ud/`, `ud-2.1/`, `wordlists/LANGUAGE/*.txt.xz` and `abbreviations/LANGUAGE.txt`.
Rebuilding `mul` outdates all the others, which are stored as differences from it.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import wordseam
from wordseam import catalogue
from wordseam.corpus import gather
from wordseam.document import Document, run_on
from wordseam.engines import Lesson
from wordseam.engines.linear.training.general import is_punctuated, train_general
from wordseam.fingerprints import remembering
from wordseam.formats.wordlists import read_terms
from wordseam.model import Model
from wordseam.treebanks import (
    Treebank,
    apart_from,
    find_treebanks,
    sentence_key,
    without_sentences,
)

# Each language's treebank, then others of that language which it starts from.
BUILT_IN = {
    "de_gsd": (),
    "en_ewt": (),
    "es_gsd": (),
    "fi_tdt": (),
    "fr_gsd": ("fr_rhapsodie", "fr_sequoia"),
    "he_iahltwiki": ("he_iahltknesset",),
    "hi_pud": (),
    "it_isdt": ("it_parlamint", "it_partut", "it_vit"),
    "ja_gsd": (),
    "nl_alpino": ("nl_lassysmall",),
    "pl_pdb": (),
    "pt_bosque": (),
    "ru_gsd": ("ru_taiga",),
    "th_tud": (),
    "tr_boun": (),
    "vi_vtb": (),
    "zh_gsdsimp": (),
}
WORD_LISTS = {  # licence and credit
    "ja": ("BSD-3-Clause", "UniDic 2.1.2: The UniDic Consortium"),
    "th": ("CC0 1.0", "Thai word list: the PyThaiNLP project"),
    "vi": ("GPL", "Viet74K: Ho Ngoc Duc, Free Vietnamese Dictionary Project"),
    "zh": ("MIT", "jieba's dictionary: Sun Junyi"),
}
ABBREVIATIONS = ("Unicode-3.0", "CLDR 46 sentence-break suppressions: the Unicode Consortium")

GENERAL_LICENCES = ("CC BY 4.0", "CC BY-SA 3.0", "CC BY-SA 4.0", "PD")
# These cut Han text by other conventions than the rest, and would blur it.
LEFT_OUT = ("ja_gsdluw", "lzh_kyoto")
FEWEST_TOKENS = 2_000
MOST_TOKENS = 30_000
SAMPLE_RUNS = 20
CAUTION = 0.4


def test_keys(treebank: Treebank) -> set[str]:
    if not treebank.files("test"):
        return set()
    return set(map(sentence_key, treebank.read("test").by_sentence()))


def abbreviations(data: Path, treebank: Treebank) -> list[str]:
    path = data / "abbreviations" / f"{treebank.language_code}.txt"
    return read_terms(path) if path.exists() else []


def even_sample(corpus: Document) -> Document:
    if len(corpus.spans) <= MOST_TOKENS:
        return corpus
    count = len(corpus.sentence_ends)
    length = count * MOST_TOKENS // len(corpus.spans) // SAMPLE_RUNS
    starts = [run * count // SAMPLE_RUNS for run in range(SAMPLE_RUNS)]
    return run_on(corpus.part(start, start + length) for start in starts)


def terms(sources: Sequence[tuple[str, str]]) -> dict[str, str]:
    licences, credits = (dict.fromkeys(column) for column in zip(*sources, strict=True))
    return {"licence": " and ".join(licences), "credit": "\n".join(credits)}


def build_general(data: Path, treebanks: Sequence[Treebank], tested: set[str]) -> None:
    lessons = {}
    for treebank in treebanks:
        files = treebank.training_files()
        if files and treebank.licence in GENERAL_LICENCES and treebank.code not in LEFT_OUT:
            corpus = even_sample(without_sentences(gather(files)[0], tested))
            if len(corpus.spans) >= FEWEST_TOKENS:
                lessons[treebank] = Lesson(corpus, abbreviations=abbreviations(data, treebank))
    corpora = [lesson.corpus for lesson in lessons.values()]
    about = {
        "name": catalogue.GENERAL,
        "wordseam": wordseam.__version__,
        "corpus": {
            "treebanks": [treebank.name for treebank in lessons],
            "tokens": sum(len(corpus.spans) for corpus in corpora),
        },
        **terms([*(("CC BY-SA 4.0", treebank.credit) for treebank in lessons), ABBREVIATIONS]),
    }
    model = Model("linear", train_general(list(lessons.values())), about)
    # Every model opens it, so it is not compressed.
    packed = remembering(model, corpora, None).to_bytes(level=0)
    (catalogue.FOLDER / "mul.wordseam").write_bytes(packed)


def build_language(data: Path, by_code: dict[str, Treebank], tested: set[str], code: str) -> str:
    treebank, siblings = by_code[code], [by_code[each] for each in BUILT_IN[code]]
    sources = [(each.licence, each.credit) for each in (treebank, *siblings)]
    listed = abbreviations(data, treebank)
    lexicon = next((data / "wordlists" / treebank.language_code).glob("*.txt.xz"), None)
    sources += [ABBREVIATIONS] * bool(listed)
    sources += [WORD_LISTS[treebank.language_code]] if lexicon else []

    base = wordseam.load()
    if siblings:
        pooled, _ = gather(path for each in siblings for path in each.training_files())
        base = wordseam.train(without_sentences(pooled, tested), name="siblings", validate=False)
    files = treebank.files("train") + treebank.files("dev")
    test = treebank.read("test")
    corpus = apart_from(gather(files)[0], test) if files else test
    tokenizer = wordseam.train(
        corpus,
        base=base,
        lexicon=lexicon,
        abbreviations=listed,
        validate=not files,
        name=treebank.name,
        hasty=is_punctuated(corpus),
        caution=CAUTION * is_punctuated(corpus),
        **terms(sources),
    )
    about = {**tokenizer.model.about, "base": {"name": catalogue.GENERAL}}
    about["corpus"]["treebanks"] = [each.name for each in (treebank, *siblings)]
    if files:
        about["scores"] = wordseam.evaluate(tokenizer, treebank.files("test")).as_dict()
    model = replace(tokenizer.model, about=about)
    model.save(catalogue.FOLDER / f"{code}.wordseam", relative_to=catalogue.general_model())
    f1 = (f"{about['scores'][level]['f1']:.2f}" for level in ("tokens", "sentences", "words"))
    return " ".join((code, *f1))


def write_names(treebanks: Sequence[Treebank]) -> None:
    names = {catalogue.GENERAL: catalogue.GENERAL}
    for each in treebanks:
        for name in (each.language_code, each.language, each.name, each.code):
            names[catalogue.normalized(name)] = each.code
    (catalogue.FOLDER / "names.json").write_text(json.dumps(names, indent=0) + "\n")


def write_notice() -> None:
    sections = ["# Licences of the built-in models\n\nEach model keeps the licences of its data, "
                "and every one also starts from `mul`.\n"]  # fmt: skip
    for code in (catalogue.GENERAL, *BUILT_IN):
        about = catalogue.built_in(code).about
        credits = "".join(f"- {line}\n" for line in about["credit"].splitlines())
        sections.append(f"## {code}\n\nLicence: {about['licence']}\n\n{credits}")
    (catalogue.FOLDER / "NOTICE.md").write_text("\n".join(sections), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuilds the built-in models.")
    parser.add_argument("data", type=Path)
    parser.add_argument("codes", nargs="*", default=[catalogue.GENERAL, *BUILT_IN])
    arguments = parser.parse_args()
    treebanks = find_treebanks(arguments.data / "ud")
    by_code = {treebank.code: treebank for treebank in treebanks}
    write_names([by_code[code] for code in BUILT_IN])
    with Pool() as pool:
        everything = treebanks + find_treebanks(arguments.data / "ud-2.1")
        tested = set().union(*pool.map(test_keys, everything))
        if catalogue.GENERAL in arguments.codes:
            build_general(arguments.data, treebanks, tested)
        codes = [code for code in arguments.codes if code != catalogue.GENERAL]
        for line in pool.imap(partial(build_language, arguments.data, by_code, tested), codes):
            print(line)
    write_notice()


if __name__ == "__main__":
    main()
