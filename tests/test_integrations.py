import pickle
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.tokenize.api import TokenizerI
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from texts import any_text

import wordseam
from wordseam.integrations.chunks import chunk_spans
from wordseam.integrations.nltk import NltkTokenizer
from wordseam.integrations.sklearn import vectorizer_options


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        ("tokens", ["It's", "on", ".", "Go", "!"]),
        ("words", ["It", "'s", "on", ".", "Go", "!"]),
        ("sentences", ["It's on.", "Go!"]),
    ],
)
def test_nltk(en, unit, expected):
    tokenizer, text = NltkTokenizer(en, unit), "It's on. Go!"
    assert isinstance(tokenizer, TokenizerI)
    assert tokenizer.tokenize_sents([text]) == [expected]
    assert [text[a:b] for a, b in next(tokenizer.span_tokenize_sents([text]))] == expected


@pytest.mark.filterwarnings("error")
def test_a_vectorizer_can_be_cloned_and_saved():
    vectorizer = clone(TfidfVectorizer(**vectorizer_options("en"))).fit(["Dr. Lee can't."])
    reopened = pickle.loads(pickle.dumps(vectorizer))
    assert reopened.get_feature_names_out().tolist() == [".", "ca", "dr.", "lee", "n't"]
    assert reopened.transform(["LEE"]).nnz == 1


@given(text=any_text, most=st.integers(1, 30), unit=st.sampled_from(["characters", "tokens"]))
def test_chunks_hold_every_token_and_cut_only_long_sentences(en, text, most, unit):
    document = en(text)

    def size(start, end):
        return end - start if unit == "characters" else len(document.within(start, end).spans)

    chunks = chunk_spans(document, most, unit).tolist()
    parts = [document.within(*chunk).tokens for chunk in chunks]
    assert [token for part in parts for token in part] == document.tokens
    assert all(size(*c) <= most or len(part) == 1 for c, part in zip(chunks, parts, strict=True))
    for start, end in document.sentence_spans.tolist():
        assert size(start, end) > most or any(a <= start and end <= b for a, b in chunks)


@pytest.mark.parametrize(
    ("missing", "module", "extra"),
    [
        ("spacy", "wordseam.integrations.spacy", "spacy"),
        ("nltk.tokenize.api", "wordseam.integrations.nltk", "nltk"),
        ("pyarrow", "wordseam.arrow", "arrow"),
    ],
)
def test_a_missing_extra_names_its_install_command(monkeypatch, missing, module, extra):
    monkeypatch.setitem(sys.modules, missing, None)
    monkeypatch.delitem(sys.modules, module, raising=False)
    with pytest.raises(wordseam.WordseamError, match=rf'pip install "\.\[{extra}\]"'):
        __import__(module)
