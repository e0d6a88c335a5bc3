"""Files as people really save them give what clean ones do, or a message that names the cause."""

import json
import unicodedata

import pytest
from texts import written_as
from toy import toy_conllu, toy_document

import wordseam
from wordseam.conversion import Conversion

TEXT = "Café au lait, s'il vous plaît.\nIl a dit non.\n\nFin du récit.\n"
SAVINGS = {
    "mark": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no final newline": lambda text: text.rstrip("\n"),
    "more blank lines": lambda text: "\n" + text.replace("\n\n", "\n\n \n\n") + "\n\n",
    "trailing blanks": lambda text: text.replace("\n", " \t\n"),
    "trailing odd blanks": lambda text: text.replace("\n", "\xa0\u200b\n"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
}


def composed(value):
    return unicodedata.normalize("NFC", json.dumps(value, ensure_ascii=False))


@pytest.mark.parametrize(
    "save", [*SAVINGS.values(), *(lambda t, s=s: t.replace(" ", s) for s in "\xa0\u202f\u200b")]
)
def test_raw_text(load, write, save):
    clean, saved = (
        b"".join(Conversion("horizontal", words=True).run(load("fr"), [write("a b.TXT", text)]))
        for text in (TEXT, save(TEXT))
    )
    assert composed(saved.decode()) == composed(clean.decode())


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize(
    "format", ["conllu", "cupt", "parsemetsv", "iob", "horizontal", "vertical"]
)
def test_corpora(load, write, format, saving):
    content = written_as(load("fr")(TEXT), format)
    named = format if format in ("horizontal", "vertical") else None
    clean, saved = (
        [[d.sentences, d.words] for d in wordseam.read(write(name, text), named)]
        for name, text in (
            ("clean", content),
            (f"my corpus.{format.upper()}", SAVINGS[saving](content)),
        )
    )
    assert composed(saved) == composed(clean)


def test_a_corpus_on_standard_input(command):
    assert command("convert", "-", "--to", "horizontal", given=toy_conllu(3, 1)).count("\n") == 3


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252", "gb18030"])
def test_another_encoding_is_named_and_then_read(command, write, load, encoding):
    write("a", TEXT.encode(encoding))
    write("c", written_as(load("fr")(TEXT), "conllu").encode(encoding))
    for arguments in (
        ["tokenize", "a"],
        ["convert", "c", "--to", "horizontal"],
        ["detokenize", "a"],
        ["explain", "a"],
    ):
        assert "--encoding" in command(*arguments, fails=True)
        assert "Café" in command(*arguments, "--encoding", encoding)
    for arguments in (
        ["evaluate"],
        ["audit"],
        ["train", "-o", "m", "--lexicon", "a", "--raw", "a"],
    ):
        command(*arguments, "c", "--encoding", encoding)


@pytest.mark.parametrize("name", ["klingon", "hex", "rot13"])
def test_an_unknown_encoding_is_refused(command, name):
    assert "there is no encoding" in command("tokenize", "--encoding", name, fails=True)


def test_a_bad_byte_is_placed_wherever_the_blocks_end(write):
    path = write("a", b"a\r\n" * 200_000 + "éé".encode() + b"\xe9 ")
    with pytest.raises(
        wordseam.FormatError, match="line 200001: byte 0xE9 in column 3 is not UTF-8"
    ):
        wordseam.read(path, "vertical")


def test_a_c_locale(command, monkeypatch):
    for name, value in (("LC_ALL", "C"), ("PYTHONUTF8", "0"), ("PYTHONCOERCECLOCALE", "0")):
        monkeypatch.setenv(name, value)
    assert command("tokenize", "--protect", "é b", given="é b!") == "é_b !\n"
    assert "Ljubešić" in command("models", "sr")
    assert "café | ." in command("explain", "café.")


@pytest.mark.parametrize("format", ["conllu", "parsemetsv", "iob", "jsonl"])
def test_a_corpus_is_not_taken_for_raw_text(command, format):
    content = written_as(toy_document(3, 1), format)
    assert "not raw text" in command("tokenize", given=content, fails=True)
    assert command("tokenize", "--as-text", given=content)


@pytest.mark.parametrize("format", ["horizontal", "vertical"])
def test_nor_raw_text_for_a_corpus(write, format):
    with pytest.raises(wordseam.WordseamError, match="looks like raw text"):
        wordseam.train(write("a", "Well, it was late in the day.\n" * 5), format=format)


@pytest.mark.parametrize("format", ["conllu", "cupt", "parsemetsv", "iob", "vertical"])
def test_text_that_looks_like_markup_survives(load, write, format):
    document = load(patterns=(r"#\s+\w+", r"=\S+"))("# text\t= x\n\n#\tnewdoc =SUM(1) 1\t2 \\s|")
    [read] = wordseam.read(write("a", written_as(document, format)), format)
    assert read.tokens == document.tokens
