"""What every engine does alike, and the paper's transition classifiers."""

import io

import numpy as np
import pytest
from hypothesis import given
from sklearn.ensemble import AdaBoostClassifier
from sklearn.naive_bayes import CategoricalNB
from sklearn.preprocessing import OneHotEncoder
from test_properties import check_partition, long_text
from texts import PIECES, any_text
from toy import toy_document

import wordseam
from wordseam.document import run_on
from wordseam.engines.transitions.units import Transitions
from wordseam.streaming import Stream

SETTINGS = {
    "crf": {"template": "n3-w8-code-category-bigrams"},
    "crf, in full": {
        "template": "n2-w5-code-elman-bigrams",
        "sentence_starts": True,
        "elman_units": 24,
        "elman_budget": 10_000,
    },
    "naive-bayes": {},
    "adaboost": {},
    "majority": {},
}


def train(name, corpus):
    return wordseam.train(corpus, engine=name.partition(",")[0], **SETTINGS[name])


@pytest.fixture(scope="module", params=SETTINGS)
def trained(request):
    return request.param, train(request.param, toy_document(100, 1))


@given(text=any_text)
def test_tokens_partition_the_text_and_depend_on_their_line_alone(trained, text):
    _, tokenizer = trained
    check_partition(tokenizer, text)
    lines = io.StringIO(text, newline="")
    assert [token for line in lines for token in tokenizer.tokenize(line)] == tokenizer.tokenize(
        text
    )


def test_streaming_gives_the_result_of_the_whole_text(trained):
    _, tokenizer = trained
    text = long_text(0, 4000, [*PIECES, *[" Bala", " sonu.", "\n", " pe kan"] * 10])
    lines = io.StringIO(text, newline="")
    parts = list(Stream(tokenizer.segmenter).sentences(lines))
    assert len(parts) > 5
    assert [each for part in parts for each in part.sentences] == tokenizer.sentences(text)


def test_saving_changes_nothing_and_training_repeats(trained, tmp_path):
    name, tokenizer = trained
    tokenizer.save(tmp_path / "m")
    gold = toy_document(30, 2)
    assert wordseam.evaluate(wordseam.load(tmp_path / "m"), gold) == wordseam.evaluate(
        tokenizer, gold
    )
    assert train(name, toy_document(100, 1)).model.to_bytes() == tokenizer.model.to_bytes()
    assert tokenizer.model.about["scores"]["tokens"]["f1"] > 60


@pytest.mark.parametrize("name", SETTINGS)
def test_the_smallest_corpus_trains(name):
    assert "".join(train(name, [["a"]]).tokenize("a b")).replace(" ", "") == "ab"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"engine": "neural"}, "no engine 'neural'"),
        ({"engine": "generic"}, "needs no training"),
        ({"template": "n1-w1-code"}, "linear engine has no setting 'template'"),
        ({"engine": "crf", "base": "en"}, "only a linear model can start from a base"),
        ({"base": "generic"}, "must be linear too"),
        ({"engine": "majority", "lexicon": ["a"]}, "uses no word lists"),
        ({"engine": "crf", "folds": 1}, "give 2 or more"),
    ],
)
def test_settings_that_do_not_apply_are_refused(arguments, message):
    with pytest.raises(wordseam.WordseamError, match=message):
        wordseam.train([["a"]], **arguments)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("whitespace", "It's 3.5%... (a-b@c.org, www.d.org/e)."),
        ("punctuation", "It's 3 . 5% . . . ( a-b@c . org , www . d . org / e ) ."),
        ("non-alphanumeric", "It ' s 3 . 5 % . . . ( a - b @ c . org , www . d . org / e ) ."),
        ("generic", "It ' s 3.5 %... ( a-b@c.org , www.d.org/e )."),
    ],
)
def test_rule_baselines(load, rule, expected):
    assert load(rule).tokenize("It's 3.5%... (a-b@c.org, www.d.org/e).") == expected.split()


def test_the_papers_worked_example():
    found = Transitions.of("stia ca, intr-un fel sau altul,")
    tokens = np.array([[0, 4], [5, 7], [7, 8], [9, 20], [21, 24], [25, 30], [30, 31]])
    instances = list(
        zip(found.is_space, found.units, found.units[1:], found.splits(tokens), strict=False)
    )
    assert len(instances) == 9
    assert instances[:4] == [
        (True, "stia", "ca", True),
        (False, "ca", ",", True),
        (True, ",", "intr", True),
        (False, "intr", "-", False),
    ]
    assert found.tokens(found.splits(tokens)).tolist() == tokens.tolist()


@pytest.mark.parametrize("engine", ["naive-bayes", "adaboost"])
def test_exported_weights_decide_as_scikit_learn_does(engine):
    corpus = run_on([toy_document(200, 1)])
    found = Transitions.of(corpus.text)
    units, codes = np.unique(found.units, return_inverse=True)
    features = np.column_stack([found.is_space, codes[:-1], codes[1:]])
    sizes = [2, len(units), len(units)]
    if engine == "adaboost":
        features = OneHotEncoder(categories=[np.arange(n) for n in sizes]).fit_transform(features)
        classifier = AdaBoostClassifier(random_state=0)
    else:
        classifier = CategoricalNB(alpha=0.01, min_categories=sizes)
    expected = classifier.fit(features, found.splits(corpus.spans)).predict(features)
    tokenizer = wordseam.train(corpus, engine=engine, validate=False)
    assert found.splits(tokenizer.spans(corpus.text)).tolist() == expected.tolist()
    assert "pe kan" in tokenizer.tokenize("Bala pe kan sonu.")
