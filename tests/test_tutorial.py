"""Runs the commands of docs/tutorial.md, and compares what it shows."""

import re
import shlex
from pathlib import Path

import numpy as np
from texts import written_as

import wordseam
from wordseam.document import end_to_end
from wordseam.files import read_text

PAGE = Path(__file__).parents[1] / "docs/tutorial.md"
OURS = 10


def correct(folder):
    """Stands in for the reader: gives each doubtful sentence the tokens that the corpus has."""
    gold = end_to_end(
        [d for path in sorted(folder.glob("ours/*.conllu")) for d in wordseam.read(path)]
    )
    visible = np.flatnonzero([not each.isspace() for each in gold.text])
    bare = "".join(gold.text.split())
    corrected = []
    for sentence in wordseam.read(folder / "doubtful.conllu")[0].sentences:
        if (at := bare.find(wanted := "".join(sentence.split()))) >= 0:
            part = gold.within(visible[at], visible[at + len(wanted) - 1] + 1)
            part.text, part.sentence_ends = part.text + " ", np.array([len(part.spans)])
            corrected.append(part)
    assert 150 < len(corrected) <= 200
    (folder / "doubtful.conllu").write_text(written_as(end_to_end(corrected), "conllu"), "utf-8")


def test_adapting_halves_the_token_errors(command, data, tmp_path):
    for number, path in enumerate(sorted(data.glob("craft/*.xz"))):
        target = tmp_path / ("ours" if number < 2 * OURS else "others") / path.stem
        target.parent.mkdir(exist_ok=True)
        target.write_text(read_text(path), "utf-8")
    for line, shown in re.findall(
        r"^\$ wordseam (.*)\n((?:[^$`].*\n|\n)*)", PAGE.read_text("utf-8"), re.M
    ):
        if line.startswith("train"):
            correct(tmp_path)
        words = (sorted(tmp_path.glob(w)) if "*" in w else [w] for w in shlex.split(line))
        output = command(*(each for matches in words for each in matches))
        assert [each for each in shown.splitlines() if each != "…" and each not in output] == []
    others = sorted(tmp_path.glob("others/*.conllu"))
    before, after = (
        wordseam.evaluate(wordseam.load(m), others).tokens.f1
        for m in ("en", tmp_path / "bio.wordseam")
    )
    assert 100 - after <= (100 - before) / 2
