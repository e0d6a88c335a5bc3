"""Tokenizes one field of JSON Lines, and leaves the rest of each line as it is."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from wordseam.batches import Unit, units
from wordseam.document import WHITESPACE
from wordseam.errors import FormatError
from wordseam.files import by_lines, lines_of
from wordseam.formats._kernel import Part, write_json_lists
from wordseam.segmenter import Segmenter
from wordseam.threads import Mapper

# Numbers stay unread, since a long one would be slow to parse, or refused.
parse = json.JSONDecoder(parse_int=len, parse_float=len).decode


@dataclass(frozen=True)
class FieldTokenizer:
    segmenter: Segmenter
    field: str
    unit: Unit
    into: str

    def write(self, blocks: Iterable[str], source: str, run: Mapper) -> Iterator[bytes]:
        return run(partial(self.extend_all, source), numbered_lines(blocks))

    def extend_all(self, source: str, numbered: tuple[int, list[str]]) -> bytes:
        first, given = numbered
        lines = {n: bare for n, line in enumerate(given, first) if (bare := line.strip(WHITESPACE))}
        texts = [self.text_in(line, source, number) for number, line in lines.items()]
        whole, ends = units(self.segmenter, [text or "" for text in texts], self.unit)
        lists = bytes(write_json_lists(Part(whole, ends))).splitlines()
        key = json.dumps(self.into).encode()
        return b"".join(
            b"%b, %b: %b}\n" % (line[:-1].encode(), key, b"null" if text is None else items)
            for line, text, items in zip(lines.values(), texts, lists, strict=True)
        )

    def text_in(self, line: str, source: str, number: int) -> str | None:
        try:
            record = parse(line)
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", "nested too deeply")
            problem = f"is not JSON ({reason}); --field needs a whole object on each line"
            raise FormatError.at(source, number, problem) from error
        if not isinstance(record, dict):
            problem = "is not a JSON object; --field needs one on each line"
        elif self.field not in record:
            problem = f"has no field {self.field!r}; its fields are {list(record)[:10]}"
        elif self.into in record:
            problem = f"already has a field {self.into!r}; name another with --into"
        elif not isinstance(text := record[self.field], str | None):
            problem = f"the field {self.field!r} is not a string; name one that holds the text"
        else:
            return text
        raise FormatError.at(source, number, problem)


def numbered_lines(blocks: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Each block's lines, with the number of the first."""
    number = 1
    for block in by_lines(blocks):
        lines = list(lines_of(block))
        yield number, lines
        number += len(lines)
