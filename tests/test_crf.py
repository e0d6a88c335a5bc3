import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pycrfsuite
import pytest
from toy import toy_document

import wordseam
from wordseam.engines.crf.characters import Characters
from wordseam.engines.crf.engine import Labeller
from wordseam.engines.crf.templates import PAPER_GRID, Column, parse_grid
from wordseam.engines.crf.training import fitting
from wordseam.engines.crf.training.language_model import train_language_model, untrained

SMALL_NETWORK = {"elman_units": 48, "elman_budget": 80_000}


def train(count=150, **settings):
    settings = {"validate": False, "workers": 1} | settings
    return wordseam.train(toy_document(count, 1), engine="crf", **settings)


def test_the_papers_grid():
    grid = parse_grid(PAPER_GRID)
    assert len(grid) == 96
    assert (str(grid[0]), str(grid[-1])) == (
        "n1-w1-code-bigrams",
        "n3-w8-code-category-elman-bigrams",
    )
    assert all(parse_grid(str(template)) == [template] for template in grid)


def test_a_templates_features():
    [template] = parse_grid("n2-w1-category")
    assert template.columns == [
        *(Column("category", 1, -1), Column("category", 1, 0), Column("category", 2, -1))
    ]


@pytest.mark.parametrize("name", ["n4-w2-code", "n1-w9-code", "n1-w2-bigrams", "n1-w2-colour", ""])
def test_a_bad_template_is_refused(name):
    with pytest.raises(wordseam.WordseamError, match="is not a template"):
        train(template=name)


@pytest.mark.parametrize("template", ["n3-w8-code-category-bigrams", "n3-w8-code-category"])
def test_it_learns_tokens_and_sentence_starts(template):
    tokenizer = train(template=template, sentence_starts=True)
    scores = wordseam.evaluate(tokenizer, toy_document(50, 2))
    assert min(scores.tokens.f1, scores.sentences.f1) > 98
    assert tokenizer.sentences("Bala zo. Rita pe kan sonu.\nLavo?") == [
        "Bala zo. Rita pe kan sonu.",
        "Lavo?",
    ]
    assert tokenizer.model.parts["transitions"].any() == ("bigrams" in template)


def test_the_decoder_agrees_with_crfsuite(tmp_path):
    [template] = parse_grid("n2-w4-code-category-bigrams")
    taught, tested = (
        fitting.Examples.of(toy_document(60, seed), template.columns, None, False)
        for seed in (1, 2)
    )
    fitter = fitting.Fitter(taught, template)
    labeller = Labeller(fitter.fit(fitting.TRIAL))
    ours = labeller.labels(tested.characters, labeller.decoder.emissions(tested.keys))
    fitter.trainer.train(str(tmp_path / "crf"))
    tagger = pycrfsuite.Tagger()
    tagger.open(str(tmp_path / "crf"))
    theirs = tagger.tag(fitting.feature_names(tested.keys))
    assert [fitting.LABEL_NAMES[label] for label in ours[4:-4]] == theirs[4:-4]


def test_the_elman_model_beats_a_unigram_model_on_held_out_text():
    taught, held = toy_document(600, 1).text, toy_document(40, 2).text
    counts = Counter(taught)
    unigram = math.exp(-np.mean([math.log(counts[each] / len(taught)) for each in held]))
    assert train_language_model(taught, 100, 300_000, seed=0).perplexity(held) < 0.45 * unigram


def test_the_elman_gradients_match_finite_differences():
    model = untrained(Characters.of("abc"), 12, seed=0)
    model.outputs[:] = np.random.RandomState(0).normal(size=model.outputs.shape)
    symbols, resets = np.array([[1], [2], [3], [4], [2]]), np.array([[0], [0], [1], [0], [0]], bool)
    state = np.full((1, 12), 0.3, np.float32)

    def loss():
        log_probabilities = model.forward(symbols[:-1], resets, state)[2]
        return -np.take_along_axis(log_probabilities, symbols[1:], axis=1).mean()

    for weight, gradient in zip(
        model.weights, model.gradients(symbols, resets, state)[0], strict=True
    ):
        at, before = np.unravel_index(abs(gradient).argmax(), gradient.shape), loss()
        weight[at] += 0.01
        assert (loss() - before) / 0.01 == pytest.approx(gradient[at], rel=0.05)
        weight[at] -= 0.01


def test_the_compiled_network_finds_the_units_of_the_trained_one():
    model = train_language_model(toy_document(50, 1).text, 48, 20_000, seed=0)
    characters = Characters.of("Bala sonu.\nRita")
    symbols = model.elman.symbols(characters.codes)[:, None]
    states = model.forward(symbols, characters.resets[:, None], np.zeros((1, 48), np.float32))[1]
    assert np.array_equal(model.elman.units(characters), np.argsort(-states[:, 0])[:, :10])


def test_elman_features_reach_the_crf():
    tokenizer, gold = train(template="n1-w1-elman-bigrams", **SMALL_NETWORK), toy_document(50, 2)
    assert wordseam.evaluate(tokenizer, gold).tokens.f1 > 85
    parts = dict(tokenizer.model.parts)
    parts["elman.inputs"] = parts["elman.inputs"][:, ::-1]
    scrambled = wordseam.Tokenizer(replace(tokenizer.model, parts=parts))
    assert wordseam.evaluate(scrambled, gold).tokens.f1 < 50


def test_the_elman_model_can_learn_from_other_text():
    tokenizer = train(20, template="n1-w1-elman", elman_text="xyz", **SMALL_NETWORK)
    assert "".join(map(chr, tokenizer.model.parts["elman.alphabet"])) == " xyz"


def test_halving_narrows_the_grid_and_keeps_its_table(tmp_path):
    train(template="n1..3-w1..3-code-category?-bigrams", folds=2).save(tmp_path / "m")
    parts = wordseam.load(tmp_path / "m").model.parts
    rounds = Counter(trial["characters"] for trial in parts["search"])
    assert list(rounds.values()) == [18, 5]
    assert parts["template"] == max(parts["search"][-5:], key=lambda t: t["accuracy"])["template"]


def test_an_early_stop_is_a_first_part_of_the_full_search_on_any_number_of_workers():
    grid = {"template": "n1-w1..8-category-bigrams", "folds": 2}
    full = train(40, search="full", **grid).model.parts["search"]
    stopped, parallel = (
        train(40, search="early-stop", patience=1, workers=n, **grid) for n in (1, 2)
    )
    table = stopped.model.parts["search"]
    assert len(table) < len(full) == 8
    assert table == full[: len(table)]
    assert stopped.model.to_bytes() == parallel.model.to_bytes()
