"""Turns text files into tokenized output, as `wordseam tokenize` does."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from wordseam.batches import Unit
from wordseam.document import Document
from wordseam.errors import WordseamError
from wordseam.files import StrPath, display_name, in_encoding, read_blocks
from wordseam.formats.mistaken import checked_as_text
from wordseam.formats.writing import Bytes, Writer
from wordseam.streaming import Stream
from wordseam.threads import Mapper, check_workers, threaded_map
from wordseam.tokenizer import Tokenizer


@dataclass(frozen=True)
class Conversion:
    """The command's options of the same names."""

    to: str = "lines"
    words: bool = False
    joiner: str = "_"
    field: str | None = None
    into: str | None = None
    workers: int = 1
    encoding: str | None = None
    as_text: bool = False

    def __post_init__(self) -> None:
        Writer(self.to)
        check_workers(self.workers)
        if self.field is None and self.into is not None:
            raise WordseamError("--into names the field that --field adds; give --field too")
        if self.field is not None and self.to not in ("lines", "sentences"):
            raise WordseamError(
                "--field adds a list of tokens, --words or `--to sentences` to each object; "
                f"leave out --to {self.to}"
            )

    def run(self, tokenizer: Tokenizer, paths: Iterable[StrPath]) -> Iterator[Bytes]:
        paths = [in_encoding(path, self.encoding) for path in paths]
        with threaded_map(self.workers) as run:
            yield from (self.text if self.field is None else self.records)(tokenizer, paths, run)

    def text(self, tokenizer: Tokenizer, paths: Iterable[StrPath], run: Mapper) -> Iterator[Bytes]:
        writer = Writer(self.to, self.words, self.joiner)
        is_eager = not writer.keeps_whitespace_with_sentences
        stream = Stream(tokenizer.segmenter, run, writer.shows_words, is_eager)
        split = stream.tokens if self.to in ("lines", "iob") else stream.sentences

        def parts(path: StrPath) -> Iterator[Document]:
            name = display_name(path)
            blocks = read_blocks(path) if self.as_text else checked_as_text(read_blocks(path), name)
            return (replace(part, name=name) for part in split(blocks))

        return writer.write(map(parts, paths), run)

    def records(
        self, tokenizer: Tokenizer, paths: Iterable[StrPath], run: Mapper
    ) -> Iterator[Bytes]:
        from wordseam.records import FieldTokenizer

        unit: Unit = "sentences" if self.to == "sentences" else "words" if self.words else "tokens"
        fields = FieldTokenizer(tokenizer.segmenter, str(self.field), unit, self.into or unit)
        for path in paths:
            yield from fields.write(read_blocks(path), display_name(path), run)
