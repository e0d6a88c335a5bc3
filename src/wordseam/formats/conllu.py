"""CoNLL-U, the format of Universal Dependencies: https://universaldependencies.org/format.html"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from wordseam.document import BLANKS, WHITESPACE, Document, Origin, Token
from wordseam.errors import FormatError
from wordseam.formats import CONLLU_COLUMNS
from wordseam.formats._kernel import MISC_ESCAPES

DECLARATION = re.compile(r"#\s*global\.columns\s*=(.*)")
WORD_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
TEXT = re.compile(r"#\s*text\s*=\s*(.*)")
BOUNDARY = re.compile(r"#\s*new(doc|par)\b(?:\s+id\s*=\s*(.*))?")
PLAIN_SPACING = {"_": " ", "SpaceAfter=No": ""}

# MISC values are escaped as UDPipe does it, with \uXXXX for whitespace that has no letter.
UNESCAPES = {"\\" + letter: character for character, letter in MISC_ESCAPES.items()}
ESCAPE = re.compile(r"\\(?:[strnp\\]|u[0-9A-Fa-f]{4})")


class Layout(NamedTuple):
    name: str
    columns: tuple[str, ...]

    def cells(self, row: list[str]) -> tuple[str, str]:
        """A row's form and MISC. PARSEME's `nsp` column says what `SpaceAfter=No` does."""
        named = dict(zip(self.columns, row, strict=True))
        return named["FORM"], "SpaceAfter=No" if named.get("NSP") == "nsp" else named.get(
            "MISC", "_"
        )


STANDARD = Layout("CoNLL-U", CONLLU_COLUMNS)


def unescape(value: str) -> str:
    return ESCAPE.sub(lambda found: UNESCAPES.get(found[0]) or chr(int(found[0][2:], 16)), value)


@dataclass
class Draft:
    """The document being read. Whitespace is held back until the next token shows where it goes."""

    name: str
    source: str
    line: int = 0
    token_lines: list[int] = field(default_factory=list)
    misstated: list[tuple[int, str]] = field(default_factory=list)
    sentences: list[list[Token]] = field(default_factory=lambda: [[]])
    paragraph_ends: list[int] = field(default_factory=list)
    before: str = ""
    count: int = 0
    last_sentence: list[Token] = field(default_factory=list)
    spacing_is_given: bool = False

    def add(self, form: str, misc: str) -> None:
        if misc in PLAIN_SPACING and form == form.strip(WHITESPACE):
            self.append(Token(form, PLAIN_SPACING[misc]), spacing_is_given=False)
            return
        marks = dict(item.partition("=")[::2] for item in misc.split("|"))
        after = "" if marks.get("SpaceAfter") == "No" else " "
        given = unescape(marks["SpacesAfter"]) if "SpacesAfter" in marks else ""
        is_given = bool(BLANKS.fullmatch(given))
        if "SpacesInToken" in marks:
            form = unescape(marks["SpacesInToken"])
        if "SpacesBefore" in marks and BLANKS.fullmatch(blank := unescape(marks["SpacesBefore"])):
            self.add_whitespace(blank)
        if bare := form.strip(WHITESPACE):
            self.append(Token(bare, given if is_given else after), is_given)
        else:
            self.spacing_is_given = is_given
            self.add_whitespace(form)

    def append(self, token: Token, spacing_is_given: bool) -> None:
        self.last_sentence = self.sentences[-1]
        self.last_sentence.append(token)
        self.token_lines.append(self.line)
        self.count += 1
        self.spacing_is_given = spacing_is_given

    def add_whitespace(self, blank: str) -> None:
        if self.count:
            self.amend(after=self.last_sentence[-1].after + blank)
        else:
            self.before += blank

    def amend(self, after: str | None = None, word: str | None = None) -> None:
        if self.count:
            form, old_after, words = self.last_sentence[-1]
            after = old_after if after is None else after
            self.last_sentence[-1] = Token(form, after, (*words, word) if word else words)

    def end_sentence(self, text: str, line: int) -> None:
        """Checks its `# text`, which gives the spacing if the tokens have no marks."""
        sentence = self.sentences[-1]
        self.sentences.append([])
        built = "".join([token.form + token.after for token in sentence])
        if not text or built.split() == text.split():
            return
        is_unmarked = all(token.after == " " for token in sentence)
        if is_unmarked and BLANKS.sub("", built) == BLANKS.sub("", text):
            end = 0
            for at, token in enumerate(sentence[:-1]):
                if (start := text.find(token.form, end)) >= 0:
                    end = start + len(token.form)
                    if not BLANKS.match(text, end):
                        sentence[at] = token._replace(after="")
            return
        ours, theirs = (
            unicodedata.normalize("NFC", BLANKS.sub(" ", each)).strip() for each in (built, text)
        )
        if ours != theirs:
            at = max(sum(takewhile(bool, map(str.__eq__, ours, theirs))) - 10, 0)
            note = f"the tokens give {ours[at : at + 30]!r} for {theirs[at : at + 30]!r}"
            self.misstated.append((line, note))

    def end_paragraph(self, whitespace: str) -> None:
        if self.count:
            self.paragraph_ends.append(self.count)
            if not self.spacing_is_given:
                self.amend(after=whitespace)

    def finish(self) -> Iterator[Document]:
        if self.count:
            self.end_paragraph("")
            document = Document.from_sentences(self.sentences, self.name, self.before)
            origin = Origin(self.source, np.array(self.token_lines), self.misstated)
            yield replace(document, paragraph_ends=np.unique(self.paragraph_ends), origin=origin)


def read(lines: Iterable[str], source: str, layout: Layout = STANDARD) -> Iterator[Document]:
    """One document for each `# newdoc`. A CoNLL-U Plus file declares its own layout."""
    draft = Draft(source, source)
    expected = 1
    range_end = range_line = text_line = 0
    text = ""

    def check_range_is_complete() -> None:
        if expected <= range_end:
            problem = (
                f"the range needs a line for each of its words, but word {expected} is missing"
            )
            raise FormatError.at(source, range_line, problem)

    for number, raw in enumerate(lines, 1):
        line = raw.rstrip(WHITESPACE).lstrip("\ufeff")
        if not line:
            check_range_is_complete()
            draft.end_sentence(text, text_line)
            expected, range_end, text = 1, 0, ""
        elif line[0] != "#":
            columns = line.split("\t")
            draft.line = number
            # Most rows are the next word of a plain sentence, and need no more checks.
            is_next = columns[0] == str(expected) and expected > range_end
            if (
                is_next
                and layout is STANDARD
                and len(columns) == len(CONLLU_COLUMNS)
                and columns[1]
            ):
                draft.add(columns[1], columns[-1])
                expected += 1
                continue
            parsed = WORD_ID.fullmatch(columns[0])
            if problem := row_problem(columns, parsed, expected, layout):
                raise FormatError.at(source, number, problem)
            assert parsed
            form, misc = (columns[1], columns[-1]) if layout is STANDARD else layout.cells(columns)
            if parsed[2] == "-":
                check_range_is_complete()
                range_end, range_line = int(parsed[3]), number
                draft.add(form, misc)
            elif not parsed[2]:
                if expected <= range_end:
                    # Some corpora mark the space on a token's last word.
                    is_joined = expected == range_end and "SpaceAfter=No" in misc
                    draft.amend(after="" if is_joined else None, word=form)
                else:
                    draft.add(form, misc)
                expected += 1
        elif given := TEXT.match(line):
            text, text_line = given[1], number
        elif declared := DECLARATION.match(line):
            layout = Layout("this file", tuple(declared[1].split()))
            if layout.columns[:2] != ("ID", "FORM"):
                raise FormatError.at(source, number, "the columns must start with ID and FORM")
        elif (boundary := BOUNDARY.match(line)) and expected == 1:
            if boundary[1] == "par":
                draft.end_paragraph("\n\n")
            else:
                yield from draft.finish()
                draft = Draft(boundary[2] or source, source)
    check_range_is_complete()
    draft.end_sentence(text, text_line)
    yield from draft.finish()


def row_problem(
    columns: list[str], word_id: re.Match[str] | None, expected: int, layout: Layout
) -> str:
    if len(columns) != len(layout.columns):
        return (
            f"{layout.name} has {len(layout.columns)} tab-separated columns, but this line has "
            f"{len(columns)}; mend it, or name the file's format with --from"
        )
    if not word_id:
        return f"{columns[0][:20]!r} is not an ID; write it like 3, 3-4 or 3.1"
    if word_id[2] == ".":
        return ""
    if int(word_id[1]) != expected:
        return (
            f"expected ID {expected}, found {columns[0]}; number the words in order, and leave a "
            "blank line between sentences"
        )
    if word_id[2] and int(word_id[3]) < expected:
        return f"the range {columns[0]} runs backwards; put its first word first"
    return "" if columns[1] else "the FORM column is empty; fill in the token"
