"""The built-in catalogue."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from test_properties import check_clusters, check_composition, check_partition
from texts import long_text

import wordseam
from wordseam.catalogue import BUILT_IN
from wordseam.files import read_text
from wordseam.licences import AND

ENTRIES = wordseam.list_models()
TEXTS = [long_text(seed, 60) for seed in range(12)]


def name_of(name, **options):
    return wordseam.load(name, **options).model.about["name"]


def test_it_is_whole_and_small():
    assert sum(len(entry["treebanks"]) == 1 for entry in ENTRIES) == 276
    assert sum(path.stat().st_size for path in BUILT_IN.folder.glob("[!.]*")) <= 25_000_000
    assert all(entry["licence"] and entry["credit"] for entry in ENTRIES)


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry["code"])
def test_each_model_keeps_the_promises(entry):
    tokenizer = wordseam.load(entry["code"])
    assert tokenizer.model.about["name"] == entry["name"]
    for text in TEXTS:
        for check in (check_partition, check_clusters, check_composition):
            check(tokenizer, text)


@pytest.mark.parametrize(
    ("names", "same_as"),
    [
        (["English", "ENG", "en-GB", "en_US", " en "], "en"),
        (["deu", "ger", "GERMAN", "de-Latn-CH"], "de"),
        (["pt-BR", "por"], "pt"),
        (["zh-Hant", "cmn", "zho", "zh-hans-CN"], "zh"),
        (["Ancient Greek", "ancient_greek"], "grc"),
        (["tgl", "Tagalog"], "tl"),
        (["English-GUM", "UD_English-GUM", "EN_GUM"], "en_gum"),
        (["UD_English"], "en_ewt"),
        (["UD_Latin"], "la_perseus"),
        (["UD_Portuguese-BR"], "pt_gsd"),
        (["UD_Czech"], "cs"),
        (["nn", "nno", "nn-NO"], "no_nynorsk"),
        (["nb", "nob"], "no_bokmaal"),
    ],
)
def test_names(names, same_as):
    assert {name_of(name) for name in names} == {name_of(same_as)}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("englsh", "did you mean 'english'"),
        ("cs_pdt", "no built-in model or file is named 'cs_pdt'"),
        ("sw", "no model for Swahili.*'mul'"),
        ("zulu", "no model for Zulu.*'mul'"),
        ("", "no built-in model"),
        ("missing.wordseam", "no such model file"),
        ("words-zh", "no built-in model"),
    ],
)
def test_an_unknown_name_suggests_a_fix(name, message):
    with pytest.raises(wordseam.ModelError, match=message):
        wordseam.load(name)


def test_commercial_use_is_never_given_a_model_that_forbids_it(tmp_path):
    licences = {entry["code"]: entry["licence"] for entry in ENTRIES}
    assert not [
        name for name, (_, code) in BUILT_IN.names.items() if "NC" in licences.get(code, "")
    ]
    assert all(BUILT_IN.names[entry["language_code"]][1] for entry in ENTRIES)
    assert "NC" not in wordseam.load("hu", commercial=True).model.about["licence"]
    wordseam.train([["A", "cat", "."]], base="en_gum").save(tmp_path / "m")
    for name in ("en_gum", tmp_path / "m"):
        with pytest.raises(wordseam.ModelError, match="rules out commercial use"):
            wordseam.load(name, commercial=True)


def test_the_package_states_every_licence():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    stated = re.sub(r"[^a-z0-9]", "", project["project"]["license"].lower())
    renamed = {"PD": "Public Domain", "Unicode License v3": "Unicode-3.0", "GNU GPL 3.0": "GPL 3.0"}
    for licence in {part for entry in ENTRIES for part in entry["licence"].split(AND)}:
        assert re.sub(r"[^a-z0-9]", "", renamed.get(licence, licence).lower()) in stated


def test_no_default_comes_from_speech_or_a_narrow_genre():
    narrow = ("atis", "tourism", "sst", "rhapsodie", "nynorsklia", "postwita", "cltt", "vedic")
    assert not [e["code"] for e in ENTRIES if e["default_for"] and e["code"].endswith(narrow)]


def test_serbian_is_read_in_both_scripts(load):
    latin, cyrillic = (
        "Rođen je 3. maja 1990. godine. Živi u Nišu.",
        "Рођен је 3. маја 1990. године. Живи у Нишу.",
    )
    assert load("sr")(cyrillic).spans.tolist() == load("sr")(latin).spans.tolist()
    assert load("sr").sentences(cyrillic) == ["Рођен је 3. маја 1990. године.", "Живи у Нишу."]


def test_the_listing(command):
    assert {entry["language"] for entry in wordseam.list_models("pt-BR")} >= {"Portuguese"}
    assert all("PUD" in entry["name"] for entry in wordseam.list_models("-pud"))
    assert all("NC" not in entry["licence"] for entry in wordseam.list_models(commercial=True))
    [entry] = json.loads(command("models", "Hindi-PUD", "--json"))
    assert entry["cross_validated"]
    assert re.search(
        r"English-EWT +English +en +226,\d+ +99\.\d\d .* CC BY-SA", command("models", "en")
    )
    assert len(command("models").splitlines()) > 276


def test_every_script_passes_whole(data, load):
    for path in sorted(data.glob("udhr/*.xz")):
        try:
            tokenizer = wordseam.load(re.split("[_.]", path.name)[0])
        except wordseam.ModelError:
            tokenizer = load()
        check_partition(tokenizer, read_text(path))
