"""Corpora as they are stored: JSON Lines and Arrow."""

import json
import pickle

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from texts import encodable_text

import wordseam

TEXTS = ["It's late. Go!", None, "", "é 中"]
TOKENS = [["It's", "late", ".", "Go", "!"], None, [], ["é", "中"]]


def test_a_field_is_tokenized_and_the_rest_is_kept_as_written(command):
    lines = '\ufeff{"id": 1e400,"text":"It\'s \\"on\\".", "n": 1.10} \r\n\r\n{"text": null}'
    assert command("tokenize", "-m", "en", "--field", "text", given=lines).splitlines() == [
        '{"id": 1e400,"text":"It\'s \\"on\\".", "n": 1.10, '
        '"tokens": ["It\'s", "\\"", "on", "\\"", "."]}',
        '{"text": null, "tokens": null}',
    ]


@pytest.mark.parametrize(
    ("options", "added"),
    [
        (["--words"], {"words": ["It", "'s", "on", ".", "Go", "x", "!"]}),
        (["--to", "sentences", "--into", "s"], {"s": ["It's on.", "Go\u2028x!"]}),
    ],
)
def test_other_units_of_a_field(command, options, added):
    record = {"t": "It's on. Go\u2028x!"}
    given = json.dumps(record, ensure_ascii=False)
    assert (
        json.loads(command("tokenize", "-m", "en", "--field", "t", *options, given=given))
        == record | added
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("plain text", "line 2: is not JSON"),
        ("[" * 100_000, "line 2: is not JSON"),
        ("[1]", "is not a JSON object"),
        ('{"body": "a"}', "has no field 'text'; its fields are ['body']"),
        ('{"text": 3}', "is not a string"),
        ('{"text": "a", "tokens": []}', "name another with --into"),
    ],
    ids=range(6),
)
def test_a_bad_record_is_named(command, line, message):
    assert message in command(
        "tokenize", "--field", "text", given='{"text": ""}\n' + line, fails=True
    )


@pytest.mark.parametrize(
    "column",
    [
        TEXTS,
        pa.array(TEXTS),
        pa.array(["x", *TEXTS], pa.large_string())[1:],
        pa.array(TEXTS, pa.string_view()),
        pa.array(TEXTS).dictionary_encode(),
        pa.chunked_array([TEXTS[:1], [], TEXTS[1:]], pa.string()),
        pd.Series(TEXTS),
        pd.Series([TEXTS[0], float("nan"), *TEXTS[2:]], dtype=object),
        pd.Series(TEXTS, dtype="string[pyarrow]"),
        pl.Series(TEXTS),
    ],
    ids=range(10),
)
def test_any_column_of_strings_gives_lists(en, column):
    result = en.arrow(column)
    result.validate(full=True)
    assert result.type == pa.list_(pa.string())
    assert result.to_pylist() == TOKENS


@given(texts=st.lists(st.none() | encodable_text, max_size=5))
def test_arrow_agrees_with_the_other_calls(en, texts):
    for unit, method in (("tokens", en.tokenize), ("words", en.words), ("sentences", en.sentences)):
        assert en.arrow(texts, unit).to_pylist() == [
            None if t is None else method(t) for t in texts
        ]


def test_a_long_column_on_threads(en):
    assert en.arrow(pa.array(TEXTS * 40_000), workers=2).to_pylist() == TOKENS * 40_000


def test_a_column_of_something_else_is_refused(en):
    with pytest.raises(TypeError, match="must hold strings, not int64"):
        en.arrow([1, 2])
    with pytest.raises(TypeError, match="not one str"):
        en.arrow("text")
    with pytest.raises(wordseam.WordseamError, match="choose from tokens"):
        en.arrow(TEXTS, "letters")


def test_a_built_in_model_pickles_by_name_and_opens_once(toy):
    pickled = pickle.dumps(wordseam.load("zh", protect=["a b"]))
    assert len(pickled) < 300
    assert pickle.loads(pickled) is pickle.loads(pickled)
    assert pickle.loads(pickle.dumps(toy)).model.digest == toy.model.digest
