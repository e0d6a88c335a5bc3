"""Needs `pip install ".[test,test-heavy]"`, which also registers the entry point."""

import doctest
import pickle
import subprocess
import sys
from pathlib import Path

import spacy
from hypothesis import example, given
from hypothesis import strategies as st

import wordseam

LOAD = "import spacy, sys; print([t.text for t in spacy.load(sys.argv[1])('Bala pe kan.')])"


def pipeline(language="en", **settings):
    tokenizer = {"@tokenizers": "wordseam.Tokenizer.v1", **settings}
    return spacy.blank(language, config={"nlp": {"tokenizer": tokenizer}})


NLP = pipeline()


@given(st.lists(st.sampled_from([" ", "  ", "\n", "\t", "\u200b", "It's", "du", ".", "Go", "é"])))
@example([" ", "du"])
def test_the_text_and_its_sentences_are_kept(pieces):
    doc = NLP(text := "".join(pieces))
    assert doc.text == text
    sentences = [each.text.strip(" \n\t\u200b") for each in doc.sents]
    assert [*filter(None, sentences)] == NLP.tokenizer.tokenizer.sentences(text)


def test_words_are_split_only_where_they_spell_their_token():
    assert [token.text for token in NLP("I can't.")] == ["I", "ca", "n't", "."]
    assert [token.text for token in pipeline("fr")("au bois")] == ["au", "bois"]
    assert not pipeline(sentences=False)("A cat. A dog.").has_annotation("SENT_START")


def test_the_model_travels_with_the_pipeline(toy, tmp_path):
    toy.save(tmp_path / "m.wordseam")
    nlp = pipeline("xx", model=str(tmp_path / "m.wordseam"))
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "m.wordseam").unlink()
    printed = subprocess.check_output(
        [sys.executable, "-c", LOAD, tmp_path / "pipeline"], text=True
    )
    assert printed.strip() == "['Bala', 'pe kan', '.']"
    for copy in (pipeline("xx").from_bytes(nlp.to_bytes()), pickle.loads(pickle.dumps(nlp))):
        assert len(next(copy.pipe(["Bala pe kan."]))) == 3


def test_the_manuals_examples_run():
    from transformers import BertTokenizerFast

    pieces = ["[UNK]", "[CLS]", "[SEP]", "i", "ca", "n", "'", "t", "sw", "##im", "."]
    subwords = BertTokenizerFast(vocab={piece: at for at, piece in enumerate(pieces)})
    page = Path(__file__).parents[2] / "docs/pipelines.md"
    names = {"subwords": subwords, "wordseam": wordseam}
    assert not doctest.testfile(str(page), False, globs=names, encoding="utf-8").failed
