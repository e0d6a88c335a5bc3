"""Writes docs/catalogue.md from the built-in catalogue and a table of published scores.

python scripts/list_models.py PUBLISHED.tsv > docs/catalogue.md
"""

import csv
import sys

import wordseam
from wordseam.files import read_lines

PEERS = (("Stanza", "2.12"), ("UDPipe2", "2.17"))
# Stanza's figures for these come from other splits.
INCOMPARABLE = ("Buryat", "Kazakh", "Kurmanji", "Kyrgyz", "Ligurian", "Upper_Sorbian")
LEVELS = ("tokens", "sentences", "words")
HEADING = """# The built-in models

Written by `scripts/list_models.py`. [Models](models.md) says how these are trained and chosen.

Scores are F1 for tokens / sentences / words on the test file: `*` marks cross-validation,
and `~` a treebank without spacing marks, whose spacing is rebuilt for us alone.
Their scores are as published, Stanza's on UD 2.12 and UDPipe 2's on UD 2.17. Our releases differ,
and many of our models had only a development file to learn from, so the comparison is rough.

| Model | Default for | Training tokens | wordseam | Stanza | UDPipe 2 | Licence |
| --- | --- | --- | --- | --- | --- | --- |"""


def main() -> None:
    published = {
        (row["system"], row["ud_version"], row["treebank"]): [row[f"{n}_f1"] for n in LEVELS]
        for row in csv.DictReader(read_lines(sys.argv[1]), delimiter="\t")
        if not (row["system"] == "Stanza" and row["treebank"].startswith(INCOMPARABLE))
    }
    print(HEADING)
    for entry in wordseam.list_models():
        marks = r"\*" * entry["cross_validated"] + r"\~" * entry["spacing_rebuilt"]
        ours = " / ".join(f"{f1:.2f}" for f1 in (entry["scores"] or {}).values()) + marks
        theirs = (
            " / ".join(f1 or "-" for f1 in published.get((*peer, entry["name"]), ()))
            for peer in PEERS
        )
        languages, size = " ".join(entry["default_for"]), f"{entry['training_tokens']:,}"
        print(
            "|", " | ".join((entry["name"], languages, size, ours, *theirs, entry["licence"])), "|"
        )


if __name__ == "__main__":
    main()
