import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from texts import any_text, is_blank, written_as
from toy import toy_document

import wordseam
from wordseam.document import Document, Token
from wordseam.engines.linear.training.misprints import misplaced

UNMARKED = "".join(
    f"{at}\t{form}\t_\t_\t_\t_\t_\t_\t_\t_\n" for at, form in enumerate(["Yes", ",", "sir", "."], 1)
)


@pytest.mark.parametrize(
    ("name", "tokens", "text"),
    [
        ("en", 'She said , " It is ( nearly ) $ 5 . "', 'She said, "It is (nearly) $5."'),
        ("en", "I do n't know the cat 's name .", "I don't know the cat's name."),
        ("en", "He left . She stayed .", "He left. She stayed."),
        ("fr", "L' eau , c' est la vie .", "L'eau, c'est la vie."),
        ("de", "Er sagte : „ Ja “ .", "Er sagte: „Ja“."),
        ("lt", "Jis pasakė „ labas “ ir išėjo .", "Jis pasakė „labas“ ir išėjo."),
        ("sv", "Hon sade ” hej ” och gick .", "Hon sade ”hej” och gick."),
        ("sl", "Rekel je » da « in odšel .", "Rekel je »da« in odšel."),
        ("ru", "Книга — это друг .", "Книга — это друг."),
        ("es", "¿ Quién es ?", "¿Quién es?"),
        ("zh", "我们 喜欢 你 。", "我们喜欢你。"),
        ("mul", "ខ្ញុំ ទៅ ផ្សារ", "ខ្ញុំទៅផ្សារ"),
        ("generic", "Hello , world !", "Hello, world!"),
        ("en", "", ""),
    ],
)
def test_tokens_become_natural_text(load, name, tokens, text):
    assert load(name).detokenize(tokens.split()) == text


@given(st.lists(st.lists(any_text, max_size=5), max_size=3))
def test_only_whitespace_is_added(load, sentences):
    for name in ("mul", "en"):
        texts = load(name).detokenize_all(sentences)
        assert texts == [load(name).detokenize(tokens) for tokens in sentences]
        for tokens, text in zip(sentences, texts, strict=True):
            assert [c for c in text if not is_blank(c)] == [
                c for c in "".join(tokens) if not is_blank(c)
            ]


def test_a_corpus_teaches_its_own_spacing():
    words = sorted({each for each in toy_document(60, 1).tokens if each.isalpha()})
    sentences = [[Token(a), Token(",", ""), Token(b), Token("!")] for a, b in pairwise(words)]
    tokenizer = wordseam.train(Document.from_sentences(sentences), validate=False)
    assert tokenizer.detokenize(["Non", ",", "merci", "!"]) == "Non ,merci !"


@pytest.mark.parametrize(
    ("laid_out", "doubted"),
    [
        ('a |"|b|" |c', []),
        ('a |" |b|" |c', [1]),
        ("a |„|b |“|c", [3]),
        ('" |a |b', [0]),
        ('a |" |b', []),
        ("a|— |b", [1]),
        ("a |—|b|— |c", []),
    ],
)
def test_spacing_that_no_writer_gives_is_not_learned(laid_out, doubted):
    sentence = [Token(each.strip(), " " * each.endswith(" ")) for each in laid_out.split("|")]
    document = Document.from_sentences([[Token("Before")], sentence])
    assert [at - 1 for at in misplaced(document)] == doubted


def test_the_command_keeps_lines(command):
    given = "Yes , New_York .\r\n\r\n( No )"
    assert command("detokenize", "--joiner", "_", given=given) == "Yes, New York.\n\n(No)\n"
    assert command("detokenize", "--from", "vertical", given="Yes\n.\n\nNo\n!\n") == "Yes.\nNo!\n"


def test_a_corpus_of_tokens_alone_trains(command, write):
    write("t.txt", written_as(toy_document(200, 1), "horizontal"))
    assert "spacing:rebuilt" in command(
        "train", "t.txt", "--from", "horizontal", "--base", "none", "-o", "m"
    )
    assert command("tokenize", "-m", "m", given="Bala sonu, dul.") == "Bala sonu , dul .\n"


def test_a_treebank_without_marks_gets_no_false_100(command, write):
    scores = json.loads(
        command("evaluate", write("a.conllu", UNMARKED), "-m", "whitespace", "--json")
    )
    assert scores["tokens"]["f1"] == 0
    assert "spacing:rebuilt" in scores["signature"]


def test_its_text_lines_give_the_spacing_if_they_have_it(write):
    [document] = wordseam.read(write("a.conllu", "# text = Yes ,sir.\n" + UNMARKED))
    assert (document.text, document.spacing) == ("Yes ,sir.", "given")
