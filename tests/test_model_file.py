import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy import toy_document

import wordseam
from wordseam.model import Model, unpack_model


@pytest.mark.parametrize("name", ["mul", "en", "fr", "he", "vi", "zh"])
def test_a_saved_model_stands_alone_and_is_unchanged(load, tmp_path, name):
    tokenizer, text = load(name), toy_document(5, 1).text + "du 我们 học sinh ובבית"
    tokenizer.save(tmp_path / "m.wordseam")
    reopened = wordseam.load(tmp_path / "m.wordseam")
    assert reopened.model.digest == tokenizer.model.digest
    assert list(reopened(text).by_sentence()) == list(tokenizer(text).by_sentence())
    assert reopened.model.about["licence"]
    assert reopened.model.about["credit"]


@given(st.dictionaries(st.integers(0, 1999), st.integers(-32768, 32767), max_size=9))
def test_any_weights_are_stored_exactly(values):
    weights = np.zeros(2000, np.int16)
    weights[list(values)] = list(values.values())
    packed = io.BytesIO(Model("linear", {"w": weights}).to_bytes())
    assert unpack_model(packed, "test").parts["w"].tolist() == weights.tolist()


@given(st.text("ab\né\ud800", max_size=30) | st.just("a" * 300 + "\n" + "a" * 301))
def test_and_so_is_any_text(text):
    assert unpack_model(io.BytesIO(Model("linear", {"t": text}).to_bytes()), "test").parts == {
        "t": text
    }


def test_a_model_file_holds_data_only(toy, tmp_path):
    toy.save(tmp_path / "m")
    with zipfile.ZipFile(tmp_path / "m") as archive:
        header = json.loads(archive.read("model.json"))
        kinds = {name.rpartition(".")[2] for name in archive.namelist()}
    assert (header["format"], header["engine"]) == (1, "linear")
    assert kinds == {"json", "txt", "npy", "shared", "planes", "steps", "changes"}


@pytest.mark.parametrize(
    "damage",
    [lambda b: b[: len(b) // 2], lambda b: b[:9000] + b"x" + b[9001:], lambda b: b"", bytes.hex],
    ids=["truncated", "altered", "empty", "foreign"],
)
def test_a_damaged_file_is_refused(toy, write, damage):
    with pytest.raises(wordseam.ModelError, match="not a wordseam model, or is damaged"):
        wordseam.load(write("m.wordseam", damage(toy.model.to_bytes())))


def test_a_newer_format_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "m", "w") as archive:
        archive.writestr("model.json", '{"format": 99}')
    with pytest.raises(wordseam.ModelError, match=r"format 99.*upgrade wordseam"):
        wordseam.load(tmp_path / "m")


@pytest.mark.parametrize(
    "change",
    [
        {"mixed.full.values": np.zeros(24, np.int16)},
        {"mixed.quick.templates": ["no_such_atom"]},
        {"gate.opened": np.zeros(3, np.uint8)},
        {"lexicon.lines": "more\nwords\n"},
        {"closed_edges": np.zeros(3, np.uint8)},
        {"edges.full.templates": ["no_such_atom"]},
        {"affixes.values": np.zeros(24, np.int16)},
        {"spacing.templates": ["no_such_atom"]},
    ],
    ids=lambda change: next(iter(change)),
)
def test_parts_that_do_not_fit_are_refused_on_loading(toy, tmp_path, change):
    replace(toy.model, parts={**toy.model.parts, **change}).save(tmp_path / "m")
    with pytest.raises(wordseam.ModelError, match="is damaged"):
        wordseam.load(tmp_path / "m")
