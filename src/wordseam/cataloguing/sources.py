"""What a catalogue is trained on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numpy as np

from wordseam.corpus import Reading, gather
from wordseam.document import Document, Token
from wordseam.engines.linear.training.general import is_punctuated
from wordseam.errors import WithheldError, WordseamError
from wordseam.files import StrPath, display_name, read_text
from wordseam.formats.wordlists import read_lexicon
from wordseam.licences import strictest_named
from wordseam.treebanks import Treebank, sentence_key, without_sentences
from wordseam.wordlist import Entry

AS_STORED = Reading(respace=False)
SOURCE_FIELD = re.compile(r"^(Licen[cs]e|Made by): *(.*?)\s*$", re.MULTILINE)


@dataclass(frozen=True)
class Lists:
    """A language's word list and abbreviations. A `SOURCE.txt` beside each gives its terms."""

    words: Path | None = None
    abbreviations: Path | None = None

    @classmethod
    def find(cls, code: str, word_lists: StrPath | None, abbreviations: StrPath | None) -> "Lists":
        def first(folder: StrPath | None, pattern: str) -> Path | None:
            if folder is not None and not Path(folder).is_dir():
                raise WordseamError(f"{display_name(folder)}: is not a folder; check the path")
            found = sorted(Path(folder).resolve().glob(pattern)) if folder is not None else []
            return next((path for path in found if path.stem not in ("SOURCE", "LICENSE")), None)

        return cls(first(word_lists, f"{code}/*.txt*"), first(abbreviations, f"{code}.txt*"))

    def paths(self) -> list[Path]:
        return [path for path in (self.words, self.abbreviations) if path]

    def terms(self) -> list[tuple[str, str]]:
        """The licence and the credit of each."""
        found = []
        for path in self.paths():
            source = path.with_name("SOURCE.txt")
            fields = dict(SOURCE_FIELD.findall(read_text(source))) if source.exists() else {}
            statement = fields.get("Licence") or fields.get("License", "")
            kind = (
                f"Word list {path.name.partition('.txt')[0]}"
                if path == self.words
                else "Abbreviations"
            )
            holder = re.search(r"Copyright[^)]*\)[^)]*", statement)
            credit = fields.get("Made by", "its makers") + (f" ({holder[0]})" if holder else "")
            found.append((strictest_named(statement), f"{kind}: {credit}"))
        return found


@lru_cache(maxsize=1)
def lexicon_in(path: Path | None) -> list[Entry]:
    return read_lexicon(path) if path else []


@dataclass(frozen=True)
class Source:
    treebank: Treebank
    code: str
    language_code: str
    lists: Lists
    training_tokens: int
    """0 if it has only a test file."""
    tokens: int
    is_punctuated: bool
    has_spacing: bool


@dataclass(frozen=True)
class Extra:
    """A corpus that may join a language's pool."""

    path: Path
    language_code: str
    licence: str
    credit: str


def survey(treebank: Treebank) -> dict[str, Any]:
    groups = {"training": treebank.all_but_test(), "test": treebank.files("test")}
    try:
        splits = {split: gather(files, AS_STORED)[0] for split, files in groups.items() if files}
    except WithheldError:
        return {"skipped": "its text is withheld: the forms are all `_`"}
    main = splits.get("training") or splits["test"]
    facts = {
        "training_tokens": len(main.spans) if "training" in splits else 0,
        "tokens": sum(len(corpus.spans) for corpus in splits.values()),
        "is_punctuated": is_punctuated(main),
        "has_spacing": main.spacing == "given",
    }
    tested = splits["test"].by_sentence() if "test" in splits else ()
    return {"facts": facts, "tested": [short_key(sentence) for sentence in tested]}


def short_key(sentence: Sequence[Token]) -> int:
    key = sentence_key(sentence).encode(errors="replace")
    return int.from_bytes(blake2b(key, digest_size=7).digest())


def untested(corpus: Document, tested: Path) -> Document:
    """Without any sentence of any test file, since treebanks share sentences."""
    keys = [*map(short_key, corpus.by_sentence())]
    return without_sentences(corpus, np.isin(keys, np.fromfile(tested, "<i8")))
