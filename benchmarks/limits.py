"""Shows that time and memory stay linear on the worst inputs, and that offsets pass 2**31."""

import sys
import tempfile
from pathlib import Path

from common import parser, print_table
from timing import usage

import wordseam
from wordseam.engines import RULES, TRAINABLE

PIECES = {"one word": "z", "punctuation": "!?.", "Thai": "ภาษาไทย"}
SIZES = (10**6, 10**7)
SEGMENT = """
import sys, time, wordseam
tokenizer, piece = wordseam.load(sys.argv[1]), sys.argv[2]
tokenizer(piece * (int(sys.argv[3]) // len(piece.encode())))
"""
FAR = """
import wordseam
document = wordseam.load("en")(" " * 2**31 + "It's far. Go!")
assert document.sentence_spans.tolist() == [[2**31, 2**31 + 9], [2**31 + 10, 2**31 + 13]]
assert document.words == ["It", "'s", "far", ".", "Go", "!"]
"""


def row(name: str, model: object) -> list[str]:
    """Beyond what an empty text takes."""
    empty, *used = (
        usage([sys.executable, "-c", SEGMENT, model, piece, size])
        for piece, size in [("z", 0), *((p, size) for p in PIECES.values() for size in SIZES)]
    )
    cells = [f"{max(u[0] - empty[0], 0):.2f} s, {max(u[1] - empty[1], 0):.0f} MB" for u in used]
    return [f"`{name}`", *cells]


def main() -> None:
    corpus = next(parser(__doc__).parse_args().shared.glob("data/ud/*/sq_staf-ud-train*"))
    rows = [row("linear", "mul")]
    with tempfile.TemporaryDirectory() as folder:
        for engine in [each for each in TRAINABLE if each != "linear"]:
            settings = {"template": "n3-w4-code-category-bigrams"} if engine == "crf" else {}
            tokenizer = wordseam.train(corpus, engine=engine, validate=False, **settings)
            tokenizer.save(path := Path(folder, engine))
            rows.append(row(engine, path))
    rows += [row(name, name) for name in RULES]
    print_table(("", *(f"{kind}, {size // 10**6} MB" for kind in PIECES for size in SIZES)), rows)
    far = usage([sys.executable, "-c", FAR])
    print(f"Offsets past 2**31 are right: {far.seconds:.0f} s, {far.megabytes:.0f} MB.")


if __name__ == "__main__":
    main()
