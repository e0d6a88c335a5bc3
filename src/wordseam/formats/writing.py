"""Writes Documents as UTF-8."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from wordseam.document import BLANKS, LINE_BREAK, Document
from wordseam.errors import WordseamError
from wordseam.formats import CUPT_COLUMNS, TABLES, WRITABLE
from wordseam.formats import _kernel as kernel
from wordseam.threads import Mapper

Bytes = bytes | memoryview


class Placed(NamedTuple):
    """A part of a document, with what writing it needs to know of those before."""

    part: Document
    heading: str
    sentence_id: int
    offset: int


@dataclass(frozen=True)
class Writer:
    format: str
    words: bool = False
    joiner: str = "_"

    def __post_init__(self) -> None:
        if self.format not in ("lines", *WRITABLE):
            raise WordseamError(f"cannot write {self.format!r}; choose from {', '.join(WRITABLE)}")

    @property
    def shows_words(self) -> bool:
        if self.format in ("lines", "horizontal", "vertical"):
            return self.words
        return self.format in (*TABLES, "jsonl")

    @property
    def keeps_whitespace_with_sentences(self) -> bool:
        return self.format in (*TABLES, "jsonl")

    def write(self, documents: Iterable[Iterable[Document]], run: Mapper = map) -> Iterator[Bytes]:
        """Each document comes as its consecutive parts, so that it need not fit in memory."""
        if self.format == "cupt":
            yield f"# global.columns = {' '.join(CUPT_COLUMNS)}\n".encode()
        for heading, body in run(self.render, self.placed(documents)):
            yield from filter(None, (heading, body))

    def placed(self, documents: Iterable[Iterable[Document]]) -> Iterator[Placed]:
        sentence_id = 1
        for number, parts in enumerate(documents):
            previous, offset = None, 0
            for part in parts:
                yield Placed(part, self.heading(number, previous, part), sentence_id, offset)
                sentence_id += len(part.sentence_ends)
                previous, offset = part, offset + len(part.text)

    def heading(self, number: int, previous: Document | None, part: Document) -> str:
        if self.format.startswith("iob"):
            return "\n" if number and previous is None else ""
        if self.format not in ("conllu", "cupt") or not len(part.spans):
            return ""
        if previous is None or not len(previous.spans):
            name = BLANKS.sub(" ", part.name).strip()
            return f"# newdoc id = {name}\n# newpar\n" if name else "# newdoc\n# newpar\n"
        breaks = LINE_BREAK.findall(previous.text, previous.spans[-1, 1])
        return "# newpar\n" if len(breaks) > 1 else ""

    def render(self, placed: Placed) -> tuple[bytes, Bytes]:
        document, heading, sentence_id, offset = placed
        part = kernel.Part(document if self.shows_words else replace(document, multiwords={}))
        match self.format:
            case "lines":
                body = kernel.write_lines(part, self.joiner)
            case "horizontal" | "vertical":
                body = kernel.write_tokens(part, self.joiner, self.format == "vertical")
            case "sentences":
                body = kernel.write_sentences(part)
            case "jsonl":
                body = kernel.write_jsonl(part, document.name, offset)
            case "iob" | "iob-sentences":
                body = kernel.write_iob(part, self.format != "iob")
            case _:
                body = kernel.TableWriter(part, self.format).write(sentence_id)
        return heading.encode(errors="backslashreplace"), body
