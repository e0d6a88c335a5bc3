"""The treebanks in a Universal Dependencies release."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from wordseam.corpus import Reading, gather
from wordseam.document import BLANKS, Document, Token
from wordseam.errors import WordseamError
from wordseam.files import StrPath, content_suffix, read_lines

CORPUS_SUFFIXES = (".conllu", ".cupt", ".parsemetsv", ".iob")
SHORTEST_LEAK = 5
METADATA = re.compile(r"^(Licen[sc]e|Genre|Contributors):[ \t]*(.*?)\s*$", re.MULTILINE)


@dataclass(frozen=True)
class Treebank:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name.removeprefix("UD_")

    @property
    def language(self) -> str:
        return self.name.partition("-")[0]

    @property
    def code(self) -> str:
        """Such as `en_ewt`."""
        code, is_named, _ = self.files()[0].name.partition("-ud-")
        return code if is_named else self.name.lower()

    @property
    def language_code(self) -> str:
        return re.split("[_-]", self.code)[0]

    @cached_property
    def metadata(self) -> dict[str, str]:
        readmes = sorted(self.folder.glob("README*"))
        return dict(METADATA.findall("".join(line for r in readmes for line in read_lines(r))))

    @property
    def licence(self) -> str:
        return self.metadata.get("License") or self.metadata.get("Licence", "")

    @property
    def genres(self) -> frozenset[str]:
        return frozenset(self.metadata.get("Genre", "").replace(",", " ").split())

    @property
    def credit(self) -> str:
        return f"UD {self.name}: {self.metadata.get('Contributors', 'its contributors')}"

    def files(self, split: str = "") -> list[Path]:
        found = sorted(self.folder.glob("[!.]*"))
        return [p for p in found if is_split(p, split) and content_suffix(p) in CORPUS_SUFFIXES]

    def all_but_test(self) -> list[Path]:
        """The training set first."""
        tests, first = self.files("test"), self.files("train")
        return first + [path for path in self.files() if path not in tests + first]

    def training_files(self) -> list[Path]:
        """The training set, or the development set where there is none."""
        return self.files("train") or self.files("dev")

    def read(self, split: str) -> Document:
        return gather(self.files(split))[0]

    def training_and_test(self) -> tuple[Document, Document]:
        """Without both kinds of file, the last fifth of what there is serves as the test set."""
        if self.training_files() and self.files("test"):
            corpus, test = as_published(self.training_files()), as_published(self.files("test"))
        else:
            whole = as_published(self.files())
            count = len(whole.sentence_ends)
            corpus, test = whole.part(0, count * 4 // 5), whole.part(count * 4 // 5, count)
        return apart_from(corpus, test), test


def as_published(files: Iterable[Path]) -> Document:
    """With its spacing as it stands, also where none is marked, as published scores take it."""
    return replace(gather(files, Reading(respace=False))[0], spacing="given")


def is_split(path: StrPath, split: str) -> bool:
    """A large training set may come in parts, like `de_hdt-ud-train-a-1.conllu`."""
    name = Path(path).name.lower().rpartition("-ud-")[2]
    return not split or bool(re.search(rf"(?<![a-z]){split}(?![a-z])", name))


def find_treebanks(folder: StrPath) -> list[Treebank]:
    """The folder itself if it holds corpus files, or else those of its subfolders that do."""
    if (alone := Treebank(Path(folder).resolve())).files():
        return [alone]
    if found := [
        each for path in sorted(alone.folder.glob("*/")) if (each := Treebank(path)).files()
    ]:
        return found
    raise WordseamError(
        f"{folder}: holds no treebanks; give a folder with *train.conllu and *test.conllu, or a "
        "folder of such folders"
    )


def sentence_key(tokens: Iterable[Token]) -> str:
    """The same for a sentence however it is tokenized."""
    return BLANKS.sub("", "".join([token.form for token in tokens]))


def without_sentences(corpus: Document, are_dropped: Iterable[bool]) -> Document:
    """A paragraph that ended with a dropped sentence still ends there."""
    kept: list[list[Token]] = []
    for sentence, is_dropped in zip(corpus.by_sentence(), are_dropped, strict=True):
        if not is_dropped:
            kept.append(sentence)
        elif kept and "\n" in sentence[-1].after:
            kept[-1][-1] = kept[-1][-1]._replace(after=sentence[-1].after)
    return replace(Document.from_sentences(kept), spacing=corpus.spacing)


def apart_from(corpus: Document, test: Document) -> Document:
    """Drops a test set's sentences, except those as short as "Thank you!", which any text has."""
    keys = set(map(sentence_key, test.by_sentence()))
    leaks = (len(s) >= SHORTEST_LEAK and sentence_key(s) in keys for s in corpus.by_sentence())
    return without_sentences(corpus, leaks)
