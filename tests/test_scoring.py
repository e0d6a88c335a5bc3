import io
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from toy import as_conllu, toy_document
from udtools import udeval

import wordseam
from wordseam.corpus import gather
from wordseam.document import Document, Token
from wordseam.scoring import score


def assert_official(gold, predicted):
    files = (udeval.load_conllu(io.StringIO(as_conllu(d)), "test", {}) for d in (gold, predicted))
    official, ours = udeval.evaluate(*files), score(gold, predicted)
    for level in ("tokens", "sentences", "words"):
        theirs, counts = official[level.capitalize()], getattr(ours, level)
        assert (counts.correct, counts.gold) == (theirs.correct, theirs.gold_total)
        assert counts.f1 == pytest.approx(100 * theirs.f1)


def random_segmentation(text, random):
    sentences = [[]]
    for chunk in text.split():
        while chunk:
            size = random.randint(1, 5)
            form, chunk = chunk[:size], chunk[size:]
            words = tuple(random.choices(["a", "B", "ab", form], k=random.choice((0, 0, 2, 3))))
            sentences[-1].append(Token(form, "" if chunk else " ", words))
            sentences += [[]] * (random.random() < 0.3)
    return Document.from_sentences(sentences)


@pytest.mark.parametrize("seed", range(30))
def test_scores_equal_the_official_scorers_on_random_segmentations(seed):
    random = Random(seed)
    text = " ".join("".join(random.choices("ab", k=random.randint(1, 6))) for _ in range(80))
    assert_official(random_segmentation(text, random), random_segmentation(text, random))


@pytest.mark.parametrize("name", ["en", "fr", "vi"])
def test_scores_equal_the_official_scorers_on_a_models_output(load, name):
    gold = toy_document(100, seed=3)
    assert_official(gold, load(name)(gold.text))


@pytest.mark.parametrize(("name", "treebank"), [("en", "English-EWT"), ("he", "Hebrew-HTB")])
def test_scores_equal_the_official_scorers_on_a_treebank(load, data, name, treebank):
    gold, _ = gather(data.glob(f"ud/UD_{treebank}/*test*"))
    assert_official(gold, load(name)(gold.text))


def test_a_worked_example():
    gold = Document.from_sentences([[Token("ab", ""), Token(","), Token("c", "")]])
    scores = score(
        gold, replace(gold, spans=np.array([[0, 3], [4, 5]]), sentence_ends=np.array([2]))
    )
    assert (scores.tokens.precision, scores.tokens.f1, scores.sentences.f1) == (50, 40, 100)
    assert (scores.character_accuracy, scores.character_error_rate) == (80, 20)


def test_the_signature_says_what_was_scored_and_if_the_model_had_seen_it(toy, toy_file, toy_gold):
    signature = wordseam.evaluate(toy, toy_gold).signature
    assert f"model:toy@{toy.model.digest}" in signature
    assert "gold:gold.conllu" in signature
    assert "seen_in_training" not in signature
    assert "seen_in_training:100%" in wordseam.evaluate(toy, toy_file).signature
