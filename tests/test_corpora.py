"""Corpora in the papers' formats, and tokens aligned with raw text."""

import unicodedata

import pytest
from hypothesis import given
from texts import encodable_text, written_as
from toy import rows, toy_document

import wordseam
from wordseam.document import Token
from wordseam.formats import iob, parseme
from wordseam.formats.alignment import align

PARSEME = "# sentid: 1\n1\tIl\t_\t_\n2\tfait\t_\t1:ID\n3-4\tdu\t_\t_\n3\tde\t_\t1\n4\tle\t_\t1\n5\tgros\t_\t_\n6\tbruit\tnsp\t1\n7\t.\t_\t_\n\n"  # noqa: E501


def tokens(*sentences):
    return [[Token(form) for form in sentence.split("|")] for sentence in sentences]


@pytest.mark.parametrize("format", ["conllu", "cupt", "parsemetsv", "iob-sentences"])
@pytest.mark.parametrize("named", [True, False])
def test_each_format_keeps_a_segmentation(write, format, named):
    document = toy_document(20, 1)
    name = f"a.{format.partition('-')[0] if named else 'txt'}"
    [read] = wordseam.read(write(name, written_as(document, format)))
    assert (read.tokens, read.sentences) == (document.tokens, document.sentences)
    assert read.words == (document.tokens if "iob" in format else document.words)


@given(text=encodable_text)
def test_iob_gives_the_text_back(load, text):
    document = load("vi")(text + "x")
    [read] = iob.read(written_as(document, "iob-sentences").splitlines(), "test")
    assert (read.text, read.tokens, read.sentences) == (
        document.text,
        document.tokens,
        document.sentences,
    )


def test_sentence_ends_are_guessed_where_a_file_marks_none(write, en):
    text = 'He said "go." Then, etc. it ended.'
    [read] = wordseam.read(write("a.iob", written_as(en(text), "iob")))
    assert read.sentences == ['He said "go."', "Then, etc. it ended."]
    assert len(wordseam.read(write("a", "Go\n.\nNow\n!\n"), "vertical")[0].sentences) == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("97\tB\na\tI\n", "line 2: .* is not IOB"),
        ("9999999\tB\n", "not IOB"),
        ("97\tO\n", "labelled O"),
    ],
)
def test_bad_iob(write, content, message):
    with pytest.raises(wordseam.FormatError, match=message):
        wordseam.read(write("a.iob", content))


def test_parseme(write):
    [document] = wordseam.read(write("a.parsemetsv", PARSEME))
    assert (document.text, document.words[2:4]) == ("Il fait du gros bruit.", ["de", "le"])
    assert list(parseme.expressions(PARSEME.splitlines())) == [
        ((0, "fait"), (1, "du"), (3, "bruit"))
    ]


def test_a_space_marked_on_a_tokens_last_word(write):
    content = rows("1-2 verlo", "1 ver", "2 lo SpaceAfter=No", "3 .")
    assert wordseam.read(write("a.conllu", content))[0].text == "verlo."


def test_declared_columns(write):
    content = "# global.columns = ID FORM MISC X\n1\ta\tSpaceAfter=No\t_\n2\t.\t_\t_\n"
    assert wordseam.read(write("a.conllup", content))[0].text == "a."


def test_alignment_takes_the_raw_texts_own_characters(caplog):
    raw = unicodedata.normalize("NFD", "\ufeff“Pe\ncând – é”, o dată_ _ sună…")
    aligned = align(tokens('"|pe când|-|é|"|,', "o_dată|_|_|sună|..."), raw, "raw")
    assert [unicodedata.normalize("NFC", each) for each in aligned.tokens] == [
        *("“", "Pe când", "–", "é", "”", ",", "o dată", "_", "_", "sună", "…")
    ]
    assert not caplog.text


def test_alignment_recovers_after_each_kind_of_mismatch_and_reports_it(caplog):
    document = toy_document(400, 1)
    lines = document.sentences
    lines[3] = lines[3].replace(" ", " typo ", 1)
    lines[20] += " A heading that the corpus lacks"
    lines[50:150] = []
    aligned = align(list(document.by_sentence()), "\n".join(lines), "raw.txt")
    expected = [
        s for at, s in enumerate(document.sentence_lists()) if at != 3 and not 50 <= at < 150
    ]
    assert list(aligned.sentence_lists()) == expected
    assert (
        "raw.txt: skipped 101 of 400 sentences that differ from the corpus, first 4 (line 4)"
        in caplog.text
    )


def test_another_text_is_refused():
    with pytest.raises(wordseam.WordseamError, match="must be the same text"):
        align(list(toy_document(200, 1).by_sentence()), toy_document(200, 2).text, "raw")


@pytest.mark.parametrize("engine", ["linear", "naive-bayes", "crf"])
def test_every_engine_trains_on_tokens_and_raw_text(command, write, engine):
    document = toy_document(60, 1)
    write("t.txt", written_as(document, "vertical")), write("r.txt", document.text)
    options = ["--engine", engine, *["--template", "n2-w4-code-bigrams"] * (engine == "crf")]
    report = command("train", "t.txt", "--from", "vertical", "--raw", "r.txt", *options, "-o", "m")
    assert "spacing:given" in report
    assert "pe_kan" in command("tokenize", "-m", "m", given="Bala pe kan sonu.")


def test_unspaced_scripts_need_no_raw_text_and_their_scores_say_so(command, write):
    write("t.txt", "我们 喜欢 你 。\n你 喜欢 我们 。\n")
    assert "spacing:rebuilt" in command("evaluate", "t.txt", "--from", "horizontal")


def test_convert(command, write):
    write("a.parsemetsv", PARSEME), write("t.txt", "o+dată ,\nda\n"), write("r.txt", "o dată, da")
    assert (
        command("convert", "a.parsemetsv", "--to", "horizontal", "--words")
        == "Il fait de le gros bruit .\n"
    )
    tokenized = ("convert", "t.txt", "--from", "horizontal", "--joiner", "+")
    assert command(*tokenized, "--to", "vertical") == "o dată\n,\n\nda\n\n"
    assert "# text = o dată,\n" in command(*tokenized)
    assert "1\to dată\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No" in command(*tokenized, "--raw", "r.txt")
