import gzip
import lzma
import sys

import pytest
from hypothesis import given
from texts import encodable_text, written_as
from toy import rows
from udtools.validator import Validator

import wordseam
from wordseam.document import run_on
from wordseam.formats import conllu
from wordseam.formats.writing import Writer

SAMPLE = rows(
    "# newdoc id = first",
    "# text = Va au 10 000.",
    "1 Va",
    "2-3 au SpacesAfter=\\s\\n",
    "2 à",
    "3 le",
    "3.1 ghost",
    "4 10~000 Gloss=x|SpaceAfter=No",
    "5 .",
    "",
    "1 Oui SpaceAfter=No",
    "",
    "# newpar",
    "1 #",
    "",
    "# newdoc",
    "1 Fin",
    "",
)


def test_reading(write):
    first, second = wordseam.read(write("a.conllu", SAMPLE))
    assert (first.name, first.text, second.text) == ("first", "Va au \n10 000. Oui\n\n#", "Fin")
    assert first.tokens == ["Va", "au", "10 000", ".", "Oui", "#"]
    assert first.words == ["Va", "à", "le", "10 000", ".", "Oui", "#"]
    assert first.sentences == ["Va au \n10 000.", "Oui", "#"]


def test_training_text_has_one_space_for_any_and_a_blank_line_for_a_paragraph(write):
    documents = wordseam.read(write("a.conllu", SAMPLE.replace("\\s\\n", "\\n\\n")))
    assert run_on(documents).text == "Va au 10 000. Oui\n\n#\n\nFin\n\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.conllu.gz", gzip.compress(SAMPLE.encode())),
        ("A.CONLLU.XZ", lzma.compress(SAMPLE.encode())),
        ("a.txt", "\ufeff" + SAMPLE),
        ("a.conllu", SAMPLE.replace("\n", "\r\n")),
        ("a.conllu", SAMPLE.replace("\n", "\r")),
        ("a.conllu", SAMPLE.replace("\n", " \t\n")),
        ("a.conllu", "\n" + SAMPLE.replace("\n\n", "\n\n\n").rstrip()),
    ],
    ids=["gz", "xz", "mark", "crlf", "cr", "trailing-blanks", "blank-lines"],
)
def test_files_as_people_save_them(write, name, content):
    clean = wordseam.read(write("clean.conllu", SAMPLE))
    for document, expected in zip(wordseam.read(write(name, content)), clean, strict=True):
        assert list(document.by_sentence()) == list(expected.by_sentence())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (rows("1 a") + "2 b _\n", r"line 2: CoNLL-U has 10 tab-separated columns"),
        (rows("1 a", "x b"), r"line 2: 'x' is not an ID"),
        (rows("1 a", "2 b", "1 c"), r"line 3: expected ID 3, found 1.*blank line"),
        (rows("1-2 ab", "1 a", ""), r"line 1: .*word 2 is missing"),
        (rows("1 a", "2-1 b"), r"line 2: the range 2-1 runs backwards"),
        (rows("1 "), r"line 1: the FORM column is empty"),
        (rows("1 a").encode() + b"2\t\xe9", r"line 2: byte 0xE9 in column 3 is not UTF-8"),
    ],
)
def test_errors_name_the_file_the_line_and_the_fix(write, content, message):
    with pytest.raises(wordseam.FormatError, match=r"bad\.conllu, " + message):
        wordseam.read(write("bad.conllu", content))


def test_a_truncated_archive_is_reported(write):
    with pytest.raises(wordseam.WordseamError, match=r"a\.conllu\.xz: cannot be read"):
        wordseam.read(write("a.conllu.xz", lzma.compress(SAMPLE.encode())[:-20]))


@given(text=encodable_text)
def test_writing_then_reading_loses_nothing(load, text):
    document = load("fr", patterns=(r"10\s+\S",))(text + "x")
    written = written_as(document, "conllu")
    [read] = conllu.read(written.splitlines(), "test")
    assert read.text == document.text
    assert list(read.by_sentence()) == list(document.by_sentence())


@pytest.mark.parametrize("name", ["en", "fr", "vi", "zh"])
def test_output_passes_the_official_validator(load, write, name):
    text = "\tWe don't pay 10 000 € au marché.  Học sinh\nđi học!\r\n\r\n# 我们 | a\\b"
    written = b"".join(Writer("conllu").write([[load(name)(text)]] * 2)).decode()
    state = Validator(lang="ud", level=1, output=sys.stderr).validate_files(
        [str(write("out.conllu", written))]
    )
    assert state.passed()
    assert "# newpar" in written


@pytest.mark.parametrize("blanks", [" ", "  ", " \t", "\t ", " \xa0 ", "\xa0", " \n  "])
def test_the_text_line_has_one_space_for_any_run(load, blanks):
    document = load("en", newline="space")(f"so{blanks}it is{blanks}here")
    assert "\n# text = so it is here\n" in written_as(document, "conllu")
