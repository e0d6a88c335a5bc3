"""Trains on English-EWT and writes CoNLL-U, beside UDPipe, each as a whole process."""

import sys
import tempfile
from pathlib import Path

from common import parser, print_table
from timing import COMMAND, english_lines, usage

from wordseam.files import read_text

TRAIN = """
import sys
from ufal import udpipe
reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
reader.setText(open(sys.argv[1], encoding="utf-8").read())
while reader.nextSentence(sentence := udpipe.Sentence()):
    sentences.append(sentence)
held_out = udpipe.Sentences()
model = udpipe.Trainer.train("morphodita_parsito", sentences, held_out, "", "none", "none")
open(sys.argv[2], "wb").write(model)
"""
TOKENIZE = """
import sys
from ufal import udpipe
model = udpipe.Model.load(sys.argv[1])
pipeline = udpipe.Pipeline(model, "tokenize", udpipe.Pipeline.NONE, udpipe.Pipeline.NONE, "conllu")
sys.stdout.write(pipeline.process(open(sys.argv[2], encoding="utf-8").read()))
"""


def main() -> None:
    data = parser(__doc__).parse_args().shared / "data"
    with tempfile.TemporaryDirectory() as folder:
        corpus, text, ours, theirs = (Path(folder, name) for name in ("c.conllu", "t", "a", "b"))
        corpus.write_text(read_text(next(data.glob("ud/*/en_ewt-ud-train*"))), encoding="utf-8")
        text.write_text("".join(english_lines(data)), encoding="utf-8")
        times = {
            "training, held-out scores included": (
                usage([COMMAND, "train", corpus, "-o", ours], 3),
                usage([sys.executable, "-c", TRAIN, corpus, theirs]),
            ),
            f"{text.stat().st_size / 1e6:.1f} MB to CoNLL-U": (
                usage([COMMAND, "tokenize", "-m", ours, "--to", "conllu", text], 3),
                usage([sys.executable, "-c", TOKENIZE, theirs, text], 3),
            ),
        }
    rows = [(job, a[0], b[0], f"{b[0] / a[0]:.0f}x") for job, (a, b) in times.items()]
    print_table(("Job", "Seconds", "UDPipe's seconds", "Ratio"), rows)


if __name__ == "__main__":
    main()
