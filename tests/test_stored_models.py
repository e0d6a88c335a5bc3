"""Models that an earlier release saved. Never replace these files: add others beside them."""

import json
from pathlib import Path

import pytest

import wordseam

STORED = sorted(Path(__file__).with_name("stored").glob("*.wordseam"))


def outputs(tokenizer, text):
    document = tokenizer(text)
    return {
        "text": text,
        **{view: getattr(document, view) for view in ("tokens", "sentences", "words")},
    }


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_it_opens_with_the_same_output(path):
    expected = json.loads(path.with_suffix(".json").read_bytes())
    tokenizer = wordseam.load(path)
    if detokenized := expected.pop("detokenized", None):
        assert tokenizer.detokenize(expected["tokens"]) == detokenized
    assert outputs(tokenizer, expected["text"]) == expected


def test_each_trainable_kind_is_among_them():
    assert {wordseam.load(path).model.engine for path in STORED} == {"linear", "crf", "naive-bayes"}
