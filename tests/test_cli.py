import gzip
import json
import subprocess
import sys

import pytest

import wordseam

TEXT = "It's late, Dr. Lee.\r\n\r\nGo home. Now!"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], "It's late , Dr. Lee .\n\nGo home . Now !\n"),
        (["--words"], "It 's late , Dr. Lee .\n\nGo home . Now !\n"),
        (["--to", "horizontal"], "It's late , Dr. Lee .\nGo home .\nNow !\n"),
        (["--to", "sentences"], "It's late, Dr. Lee.\nGo home.\nNow!\n"),
        (["--to", "sentences", "--newline", "sentence"], "It's late, Dr. Lee.\nGo home. Now!\n"),
        (["--protect", "Dr. Lee", "--joiner", "+"], "It's late , Dr.+Lee .\n\nGo home . Now !\n"),
        (
            ["--abbreviation", "home", "--pattern", "e,"],
            "It's lat e, Dr. Lee .\n\nGo home. Now !\n",
        ),
        (["--pretokenized", "--words"], "It 's late, Dr. Lee.\n\nGo home. Now!\n"),
    ],
)
def test_tokenize(command, options, expected):
    assert command("tokenize", "-m", "en", *options, given=TEXT) == expected


def test_only_lf_and_cr_end_a_line(command):
    assert command("tokenize", given="\ufeffa\u2028b\x0cc\x85d\re\n \n") == "a b c d\ne\n\n"


def test_lossless_formats_name_each_file(command, write, tmp_path):
    write("a.txt", TEXT), write("b c.txt.gz", gzip.compress(b"\n Bye "))
    command("tokenize", "a.txt", "b c.txt.gz", "--to", "conllu", "-o", "out.conllu.gz")
    documents = wordseam.read(tmp_path / "out.conllu.gz")
    assert [(d.name, d.text) for d in documents] == [("a.txt", TEXT), ("b c.txt.gz", "\n Bye ")]
    lines = command("tokenize", "a.txt", "b c.txt.gz", "--to", "jsonl").splitlines()
    assert [json.loads(line)["file"] for line in lines] == ["a.txt"] * 3 + ["b c.txt.gz"]


def test_train_then_evaluate(command, write, toy_file, toy_gold):
    report = command("train", toy_file, "-o", "m.wordseam", "--lexicon", write("w", "dul\nx\n"))
    assert "Scores on held-out text" in report
    assert "The lexicon's 2 words cover" in report
    scores = json.loads(command("evaluate", toy_gold, "-m", "m.wordseam", "--json"))
    assert scores["tokens"]["f1"] > 99
    assert scores["characters"]["error_rate"] < 0.5
    assert f"{scores['words']['f1']:.2f}" in command("evaluate", toy_gold, "-m", "m.wordseam")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tokenize", "missing.txt"], "missing.txt: No such file"),
        (["tokenize", "bad.txt"], "bad.txt, line 2: byte 0xFF in column 1 is not UTF-8"),
        (["tokenize", "-m", "klingon"], "there is no model for Klingon"),
        (["tokenize", "-m", "bad.txt"], "bad.txt: is not a wordseam model"),
        (["tokenize", "--to", "xml"], "'xml' is not one of"),
        (["tokenize", "kept"], "kept: is also an input"),
        (["train", "raw.txt"], "raw.txt, line 1: this is not CoNLL-U"),
    ],
)
def test_a_mistake_gets_one_line_and_loses_nothing(command, write, tmp_path, arguments, message):
    write("bad.txt", b"fine\n\xff\n"), write("raw.txt", "fine"), write("kept", "precious")
    assert message in command(*arguments, "-o", "kept", fails=True)
    assert (tmp_path / "kept").read_text() == "precious"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.txt", "kept", "raw.txt"]


def test_an_output_in_a_missing_folder_is_named(command, toy_file):
    assert "no/m.wordseam: No such file" in command(
        "train", toy_file, "-o", "no/m.wordseam", fails=True
    )


def test_a_closed_pipe_ends_the_command_quietly(write):
    script = [sys.executable, "-m", "wordseam", "tokenize", write("a", "Go on.\n" * 100_000)]
    with subprocess.Popen(script, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"Go on .\n"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_training_gives_the_same_bytes_in_any_process(command, toy_file, tmp_path, monkeypatch):
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        command("train", toy_file, "--base", "fr", "--no-validate", "-o", seed)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()
