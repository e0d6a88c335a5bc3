import json
import re
import shutil

import pytest
from toy import toy_conllu

import wordseam
from wordseam.cataloguing import train_all
from wordseam.cataloguing.defaults import Candidate, winner
from wordseam.licences import Terms, strictest_named, terms_of


def test_a_release_becomes_a_catalogue(command, release, tmp_path):
    (release / "UD_Zulu-Hidden").mkdir(), (release / "UD_Zulu-Bad").mkdir()
    hidden = re.sub(r"(?m)^([\d-]+)\t[^\t]+", r"\1\t_", toy_conllu(9, 1))
    (release / "UD_Zulu-Hidden/zu_hidden-ud-test.conllu").write_text(hidden, "utf-8")
    (release / "UD_Zulu-Bad/zu_bad-ud-test.conllu").write_text("1\tword\n")
    outcome = train_all(release, tmp_path / "out", workers=1)
    assert "withheld" in outcome.skipped["Zulu-Hidden"]
    assert "line 1" in outcome.failed["Zulu-Bad"]
    entries = {entry["name"]: entry for entry in wordseam.list_models(catalogue=tmp_path / "out")}
    assert [entries[name]["cross_validated"] for name in ("Zulu-News", "Xhosa-Few")] == [
        False,
        True,
    ]
    assert entries["Zulu-News"]["scores"]["tokens"] > 99
    assert entries["Zulu-Talk"]["default_for"] == []
    assert "NC" in wordseam.load(tmp_path / "out/ZUL").model.about["licence"]
    assert "NC" not in wordseam.load(tmp_path / "out/zulu", commercial=True).model.about["licence"]
    assert command("tokenize", "-m", "out/UD_Zulu-Talk", given="Bala pe kan.") == "Bala pe_kan .\n"
    assert "Zulu-Bad" in command("train-all", release, "-o", "out", fails=True)
    shutil.copy(tmp_path / "out/zu_news.wordseam", tmp_path / "alone")
    assert wordseam.load(tmp_path / "alone").tokenize("Bala pe kan.") == ["Bala", "pe kan", "."]


def test_a_rerun_trains_only_what_is_missing_or_changed(release, tmp_path):
    def times():
        train_all(release, tmp_path / "out", workers=1)
        return {path.name: path.stat().st_mtime_ns for path in tmp_path.glob("out/??_*")}

    first = times()
    assert times() == first
    (tmp_path / "out/zu_talk.wordseam").unlink()
    (release / "UD_Xhosa-Few/xh_few-ud-test.conllu").write_text(toy_conllu(30, 9), "utf-8")
    changed = {name for name, time in times().items() if time != first[name]} - {
        "zu_pooled.wordseam"
    }
    assert changed == {"zu_talk.wordseam", "xh_few.wordseam"}


def test_a_model_never_sees_its_test_sentences(release, tmp_path):
    folder = release / "UD_Zulu-Talk"
    with (folder / "zu_talk-ud-train.conllu").open("ab") as stream:
        stream.write((folder / "zu_talk-ud-test.conllu").read_bytes())
    train_all(folder, tmp_path / "out")
    assert (
        "seen_in_training"
        not in wordseam.load(tmp_path / "out/zu_talk").model.about["scores"]["signature"]
    )


def test_a_compact_catalogue_with_a_base_and_lists_of_its_own(release, tmp_path):
    (tmp_path / "lists/zu").mkdir(parents=True)
    (tmp_path / "lists/zu/words.txt").write_text("pe kan\n")
    (tmp_path / "lists/zu/SOURCE.txt").write_text("Licence: MIT (or GPL)\nMade by: a test\n")
    options = {"base": "new", "compact": True, "word_lists": tmp_path / "lists", "workers": 1}
    assert not train_all(release, tmp_path / "out", **options).failed
    assert wordseam.load(tmp_path / "out").model.about["corpus"]["treebanks"] == ["Zulu-Talk"]
    assert wordseam.load(tmp_path / "out/zu_talk").model.about["licence"] == "CC BY-SA 4.0 and MIT"
    shutil.copy(tmp_path / "out/zu_talk.wordseam", tmp_path / "alone")
    with pytest.raises(wordseam.ModelError, match=r"mul\.wordseam, which is not beside it"):
        wordseam.load(tmp_path / "alone")


@pytest.mark.parametrize("options", [["naive-bayes"], ["crf", "--template", "n1-w2-code"]])
def test_any_engine(command, release, options):
    command("train-all", release, "-o", "out", "--engine", *options)
    entries = json.loads(command("models", "--catalogue", "out", "--json"))
    assert [entry["code"] for entry in entries] == ["xh_few", "zu_news", "zu_talk"]
    assert command("tokenize", "-m", "out/xh", given="Bala sonu.") == "Bala sonu .\n"


def test_a_tie_goes_to_the_freer_licence():
    free, closed = Candidate("free", Terms.OPEN, 1.1), Candidate("closed", Terms.NON_COMMERCIAL, 1)
    assert winner([free, closed], is_written=True) == "free"
    assert winner([free._replace(errors=2), closed], is_written=True) == "closed"


def test_licences():
    licences = ("CC BY-SA 4.0 and MIT", "LGPL-LR", "CC BY-NC-SA 3.0", "", "PD and ask me")
    assert [*map(terms_of, licences)] == [0, 1, 2, 2, 2]
    assert strictest_named("said to be Apache-2.0 (README), but treat as GPL.") == "GPL"
