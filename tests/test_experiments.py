import csv

import pytest
from texts import written_as
from toy import toy_conllu, toy_document

from wordseam.experiments.expressions import find
from wordseam.experiments.study import Study


@pytest.fixture
def release(tmp_path):
    for seed, name in enumerate(["UD_Toy-A", "UD_Toy-B", "=Other"]):
        (folder := tmp_path / "ud" / name).mkdir(parents=True)
        (folder / "x-ud-test.conllu").write_text(toy_conllu(40, seed))
        if name != "UD_Toy-B":
            (folder / "x-ud-train.conllu").write_text(toy_conllu(60, seed + 10))
    return tmp_path / "ud"


@pytest.fixture
def experiment(command, tmp_path):
    """Runs one, and returns its tables by name."""

    def run(*arguments):
        tables = {}
        for name in command("experiment", *arguments, "-o", "out", "--workers", "1").split():
            path = tmp_path / name
            if path.suffix == ".png":
                assert path.read_bytes().startswith(b"\x89PNG")
            else:
                tables[path.stem] = list(
                    csv.DictReader(path.read_text().splitlines(), delimiter="\t")
                )
        return tables

    return run


def test_treebanks(experiment, release):
    tables = experiment("treebanks", release, "--engine", "crf", "--template", "n2-w4-code-bigrams")
    assert [row["treebank"] for row in tables["treebanks"]] == ["'=Other", "Toy-A", "Toy-B"]
    for row in tables["treebanks"]:
        baseline, trained = float(row["baseline_recall"]), float(row["trained_recall"])
        assert baseline < 90 < trained
        assert float(row["gain_percent"]) == pytest.approx(100 * (trained / baseline - 1), abs=0.03)
        assert (row["template"], row["elman"]) == ("n2-w4-code-bigrams", "no")
    assert [row["statistic"] for row in tables["treebanks-summary"]] == ["mean", "median"]


def test_cross(experiment, release):
    rows = experiment("cross", release)["cross"]
    assert [(row["trained_on"], row["tested_on"]) for row in rows] == [
        (source, target) for source in ("Toy-A", "Toy-B") for target in ("Toy-A", "Toy-B")
    ]
    assert all(float(row["recall"]) > 90 for row in rows)


def test_curves(experiment, release):
    rows = experiment("curves", release, "--largest", "2", "--engine", "naive-bayes")["curves"]
    assert {int(row["sentences"]) for row in rows if row["steps"] == "even"} == set(range(6, 61, 6))
    doubling = [row for row in rows if row["steps"] == "doubling"]
    assert [int(row["sentences"]) for row in doubling] == [1, 3, 7, 15, 30, 60]
    assert float(doubling[0]["recall"]) < float(doubling[-1]["recall"])


def test_expressions(experiment, write):
    sentence = "1\tIl\t_\t_\n2\ts'\tnsp\t1:IReflV\n3\tagit\tnsp\t1\n4\t.\t_\t_\n\n"
    write("a.parsemetsv", sentence * 10), write("raw.txt", "S’agit-il de lui ? Il s'agit.")
    rows = experiment("expressions", "a.parsemetsv", "--text", "raw.txt")["expressions"]
    assert [(r["tokenizer"], r["distinct_found_percent"]) for r in rows] == [
        *(("generic", "0.00"), ("linear", "100.00"))
    ]


def test_an_expression_may_have_the_gap_that_it_was_annotated_with():
    wanted = {((0, "a"), (2, "b"))}
    assert find(wanted, [["a", "x", "b"]]) == find(wanted, [["a", "b"]]) == wanted
    assert not find(wanted, [["a", "x", "x", "b"], ["b", "a"], ["b"]])


def test_transitions(experiment, write, tmp_path):
    document = toy_document(100, 1)
    write("toy.tokens.txt", written_as(document, "vertical"))
    write("toy.raw.txt", document.text)
    tables = experiment("transitions", tmp_path)
    rows, [corpus] = {row["engine"]: row for row in tables["transitions"]}, tables["corpora"]
    assert int(corpus["split"]) == int(corpus["tokens"]) - 1 == len(document.spans) - 1
    assert (rows["majority"]["split_errors"], rows["majority"]["not_split_errors"]) == (
        "0",
        corpus["not_split"],
    )
    assert float(rows["linear"]["cts"]) > 99 > float(rows["whitespace"]["cts"])
    assert float(rows["linear"]["p"]) < 0.01 < float(rows["linear"]["t_against_majority"])


def test_a_rerun_does_only_the_jobs_that_failed_or_whose_input_changed(tmp_path, write):
    study, calls = Study(tmp_path / "out", workers=1), []

    def work(path):
        calls.append(path.name)
        return int(path.read_text())

    jobs = [(write("a", "1"),), (write("b", "2"),), (write("c", "broken"),)]
    with pytest.raises(ValueError, match="broken"):
        study.run(work, jobs)
    write("a", "4"), write("c", "3")
    assert study.run(work, jobs) == [4, 2, 3]
    assert calls == ["a", "b", "c", "a", "c"]


@pytest.mark.parametrize(
    ("name", "message"),
    [("treebanks", "holds no treebanks"), ("expressions", "--text"), ("transitions", "X.raw.txt")],
)
def test_the_wrong_data_is_named(command, name, message):
    assert message in command("experiment", name, ".", "-o", "out", fails=True)
