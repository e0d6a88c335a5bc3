import json

import pytest
from hypothesis import given
from texts import encodable_text, written_as

import wordseam
from wordseam.formats.plain import read_horizontal
from wordseam.formats.wordlists import read_lexicon


@given(text=encodable_text)
def test_jsonl_is_lossless(en, text):
    records = [json.loads(line) for line in written_as(en(text), "jsonl").splitlines()]
    assert "".join(record["text"] for record in records) == text
    spans = [(r["offset"] + a, r["offset"] + b) for r in records for a, b in r["spans"]]
    assert [text[a:b] for a, b in spans] == [t for r in records for t in r["tokens"]]
    assert [word for record in records for word in record["words"]] == en.words(text)


@given(text=encodable_text)
def test_iob_is_lossless(en, text):
    table = [line.split("\t") for line in written_as(en(text), "iob").splitlines()]
    assert "".join(chr(int(code)) for code, _ in table) == text
    assert [at for at, row in enumerate(table) if row[1] == "B"] == en.spans(text)[:, 0].tolist()


def test_plain_formats(load):
    document = load("en", protect=("New York",))("It's New\xa0York.\nWe walk\n there.")
    assert written_as(document, "horizontal") == "It's New_York .\nWe walk there .\n"
    assert written_as(document, "horizontal", words=True, joiner="+").startswith(
        "It 's New+York .\n"
    )
    assert written_as(document, "vertical") == "It's\nNew\xa0York\n.\n\nWe\nwalk\nthere\n.\n\n"
    assert written_as(document, "sentences") == "It's New\xa0York.\nWe walk there.\n"


@pytest.mark.parametrize(
    ("format", "content"),
    [("horizontal", "我 a+b 。\n\n好 +\n"), ("vertical", "我\tPRON\na b\n。\n\n\n好\n+")],
)
def test_reading_tokenized_text(write, format, content):
    [document] = wordseam.read(write("a.txt", content), format, joiner="+")
    assert list(document.sentence_lists()) == [["我", "a b", "。"], ["好", "+"]]
    assert document.text.startswith("我a b。好")


def test_raw_text_is_not_taken_for_a_corpus(write):
    with pytest.raises(wordseam.FormatError, match=r"line 1: this is not CoNLL-U.*--from"):
        wordseam.read(write("a.txt", "Just some text.\n"))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("\ufeffhọc sinh\r\n\r\ntháng 5\r\nđi\r\n", [("học sinh",), ("tháng 5",), ("đi",)]),
        ("人民 500 n\nAT&T 3 nz\n好\n", [("人民", 500, "n"), ("AT&T", 3, "nz"), ("好",)]),
        ("học sinh\t12\nđi\t0.5\n", [("học sinh", 12), ("đi", 0.5)]),
        ("人民,500\n好,7\n", [("人民", 500), ("好", 7)]),
        ("    500 人民\n      7 好\n", [("人民", 500), ("好", 7)]),
    ],
    ids=["plain", "jieba", "tsv", "csv", "uniq"],
)
def test_lexicons(write, content, expected):
    entries = read_lexicon(write("words.txt", content))
    assert [tuple(filter(None, entry)) for entry in entries] == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [("東京,1293,1293,3003,名詞\n" * 5, "line 1: cannot tell the word"), ("\n", "holds no words")],
)
def test_a_lexicon_in_another_layout_is_refused(write, content, message):
    with pytest.raises(wordseam.WordseamError, match=message):
        read_lexicon(write("words.txt", content))


def test_no_break_spaces_part_tokens_only_on_a_line_without_other_spaces():
    lines = ["It\u00a0works\u00a0.", "10\u00a0000 euros"]
    assert list(read_horizontal(lines, "_")) == [["It", "works", "."], ["10\u00a0000", "euros"]]
