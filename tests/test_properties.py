"""What holds for any text."""

import io
import unicodedata
from itertools import pairwise

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st
from texts import PIECES, any_text, is_blank, long_text

import wordseam

LINEAR = ["mul", "en", "fr", "he", "ja", "th", "vi", "zh"]
RULES = ["whitespace", "punctuation", "non-alphanumeric", "generic"]


def check_partition(tokenizer, text):
    document = tokenizer(text)
    spans = document.spans.tolist()
    assert document.text == text
    assert tokenizer.spans(text).tolist() == spans
    assert tokenizer.tokenize(text) == document.tokens == [text[a:b] for a, b in spans]
    assert tokenizer.words(text) == document.words
    assert tokenizer.sentences(text) == document.sentences
    assert all(word and word == word.strip() for word in document.words)
    for units in (spans, tokenizer.sentence_spans(text).tolist()):
        edges = [0, *(edge for span in units for edge in span), len(text)]
        assert edges == sorted(edges)
        assert all(is_blank(c) for a, b in list(pairwise(edges))[::2] for c in text[a:b])
        assert not any(a == b or is_blank(text[a]) or is_blank(text[b - 1]) for a, b in units)
    assert all(len(token.splitlines()) == 1 for token in document.tokens)
    assert not any(regex.search(r"(?>\r\n|\r|\n)\s*[\r\n]", each) for each in document.sentences)


def check_clusters(tokenizer, text):
    clusters = {match.start() for match in regex.finditer(r"\X", text)}
    for (_, end), (start, _) in pairwise(tokenizer.spans(text).tolist()):
        assert end < start or start in clusters


def check_composition(tokenizer, text):
    composed, decomposed = (tokenizer(unicodedata.normalize(f, text)) for f in ("NFC", "NFD"))
    assert [unicodedata.normalize("NFC", token) for token in decomposed.tokens] == composed.tokens
    assert decomposed.sentence_ends.tolist() == composed.sentence_ends.tolist()
    assert len(decomposed.words) == len(composed.words)


@pytest.mark.parametrize("name", LINEAR + RULES)
@given(text=any_text)
def test_tokens_and_sentences_partition_the_text(load, name, text):
    check_partition(load(name), text)


@given(text=any_text, newline=st.sampled_from(["space", "break", "sentence"]))
def test_so_they_do_in_each_line_break_mode(load, text, newline):
    check_partition(load("en", newline=newline), text)


@given(text=any_text)
def test_so_they_do_with_corrections(load, text):
    terms, patterns = ("pe kan", "é", "中", "'"), (r"\W\s*\w", r"[.!]*", r"ᄒ|🇵")
    tokenizer = load("vi", abbreviations=("the",), protect=terms, patterns=patterns)
    check_partition(tokenizer, text)
    check_clusters(tokenizer, text)


@pytest.mark.parametrize("name", LINEAR)
@given(text=any_text)
def test_no_cut_falls_inside_a_grapheme_cluster(load, name, text):
    check_clusters(load(name), text)


@pytest.mark.parametrize("name", LINEAR)
@given(text=any_text)
def test_decomposed_text_is_cut_like_composed_text(load, name, text):
    check_composition(load(name), text)


@pytest.mark.parametrize("name", LINEAR)
@given(text=any_text)
def test_tokens_and_words_depend_on_their_line_alone(load, name, text):
    lines = list(io.StringIO(text, newline=""))
    for method in (load(name).tokenize, load(name).words):
        assert [item for line in lines for item in method(line)] == method(text)


@pytest.mark.parametrize("name", LINEAR)
@pytest.mark.parametrize(
    "pieces",
    [[p for p in PIECES if not p.isspace() or p == " "], ["中国", "人民", "ภาษา", "ไทย", "です"]],
    ids=["mixed", "unspaced"],
)
def test_a_line_longer_than_the_window_is_cut_alike_wherever_it_starts(load, name, pieces):
    line = long_text(1, 25_000, pieces)
    expected = load(name).tokenize(line)
    for padding in (1, 777, 5001):
        assert load(name).tokenize("a\n" * padding + line)[padding:] == expected


@pytest.mark.parametrize(
    "piece", ["z", "!?", "ภาษา", "a.", "a@", "a://(", "\u0301", "🇯", " ", "\n", "A\n", "( "]
)
def test_endless_repetition_is_handled(piece):
    text = piece * 60_000
    for name in ("en", "th"):
        assert "".join(wordseam.load(name)(text).tokens) == "".join(text.split())
