"""However a text arrives, and on however many threads, the output is that of the whole."""

import io
import re
import subprocess
import sys
import tracemalloc
from itertools import repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st
from texts import PIECES, any_text, encodable_text, long_text, pieces_of, written_as

from wordseam.document import WHITESPACE
from wordseam.formats import WRITABLE
from wordseam.formats.writing import Writer
from wordseam.segmenter import LONGEST_SENTENCE
from wordseam.streaming import Stream
from wordseam.threads import threaded_map

MODELS = ["mul", "en", "fr", "he", "ja", "th", "vi", "zh", "generic"]
ONE_LINE = [piece for piece in PIECES if not piece.isspace() or piece == " "]
UNSPACED = ["中国", "人民", "ภาษา", "ไทย", "です", "🇯", "的"]


def streamed(tokenizer, blocks, to, workers=1, **options):
    writer = Writer(to, words=True)
    with threaded_map(workers) as run:
        eager = not writer.keeps_whitespace_with_sentences
        stream = Stream(tokenizer.segmenter, run, eager=eager, **options)
        parts = stream.tokens(blocks) if to == "lines" else stream.sentences(blocks)
        return b"".join(writer.write([parts], run)).decode()


def whole(tokenizer, text, to):
    return written_as(tokenizer(text), to, words=True)


@given(
    text=any_text,
    size=st.integers(1, 9),
    to=st.sampled_from(["lines", *WRITABLE]),
    newline=st.sampled_from(["auto", "space", "break", "sentence"]),
)
def test_short_texts_in_tiny_blocks(load, text, size, to, newline):
    tokenizer = load("en", newline=newline)
    assert streamed(tokenizer, pieces_of(text, size), to) == whole(tokenizer, text, to)


@given(text=encodable_text)
def test_lines_come_out_one_for_one(en, text):
    lines = [en.words(line) for line in io.StringIO(text, newline="")]
    joined = [[re.sub(f"[{WHITESPACE}]", "_", word) for word in line] for line in lines]
    assert streamed(en, [text], "lines") == "".join(" ".join(line) + "\n" for line in joined)


@pytest.mark.parametrize("name", MODELS)
def test_a_text_of_many_lines(load, name):
    text = long_text(name, 12_000, [piece for piece in PIECES if piece != "\n\n"] + [" "] * 30)
    for to in ("conllu", "horizontal"):
        assert streamed(load(name), pieces_of(text, 700), to, 2) == whole(load(name), text, to)


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(
    "pieces",
    [ONE_LINE, UNSPACED, ["học ", "sinh ", "Việt ", "Nam "]],
    ids=["mixed", "unspaced", "vi"],
)
def test_a_line_that_is_cut_for_its_length(load, name, pieces):
    text = long_text(name, 30_000, pieces)
    for to in ("lines", "jsonl"):
        result = streamed(load(name), pieces_of(text, 3000), to, long_line=1)
        assert result == whole(load(name), text, to)


def test_a_sentence_without_end_is_cut_at_the_limit(en):
    text = "the cat " * (LONGEST_SENTENCE + 5)
    assert en(text).sentence_ends.tolist() == [50_000, 100_000, 100_010]
    assert [s for part in en.stream(pieces_of(text, 999)) for s in part.sentences] == en.sentences(
        text
    )


@pytest.mark.parametrize("block", ["the cat " * 8000, "He ran. " * 8000, "中国人民" * 8000])
def test_memory_does_not_grow_with_a_single_line(load, block):
    tokenizer = load()
    tokenizer("Each stage is unpacked. That is not measured.")

    def peak(blocks):
        tracemalloc.start()
        try:
            parts = tokenizer.stream(repeat(block, blocks))
            assert sum(len(part.text) for part in parts) == blocks * len(block)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(120) < 1.3 * peak(40)


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ([], b"Go on .\n"),
        (["--to", "horizontal", "--newline", "sentence"], b"Go on .\n"),
        (["--to", "sentences", "--newline", "break"], b"Go on.\n"),
    ],
)
def test_an_interactive_pipe_gets_each_answer_at_once(options, answer):
    script = [sys.executable, "-m", "wordseam", "tokenize", *options]
    with subprocess.Popen(
        script, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as child:
        for _ in range(3):
            child.stdin.write(b"Go on.\n")
            assert child.stdout.readline() == answer


@pytest.mark.parametrize("to", ["lines", "conllu"])
def test_the_commands_workers_do_not_change_its_output(command, to):
    text = long_text(0, 300_000).encode()
    alone, together = (
        command("tokenize", "-m", "fr", "--to", to, "--workers", n, given=text) for n in (1, 3)
    )
    assert alone == together


@pytest.mark.parametrize("name", ["he", "zh", "generic"])
@pytest.mark.parametrize("newline", ["auto", "sentence"])
def test_nor_do_those_of_pipe(load, name, newline):
    tokenizer = load(name, newline=newline)
    texts = [long_text(seed, 1500 if seed % 500 == 0 else seed % 20) for seed in range(4500)]
    for one, other in zip(tokenizer.pipe(texts), tokenizer.pipe(texts, 3), strict=True):
        assert (one.text, one.multiwords) == (other.text, other.multiwords)
        assert one.spans.tolist() == other.spans.tolist()
        assert one.sentence_ends.tolist() == other.sentence_ends.tolist()


def test_threads_can_share_a_tokenizer(load):
    texts = [long_text(seed, 2000) for seed in range(60)]
    for method in (load("he").words, load("zh").tokenize, load("en").sentences):
        with threaded_map(4) as run:
            assert list(run(method, texts)) == list(map(method, texts))
