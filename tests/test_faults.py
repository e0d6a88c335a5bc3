"""Interruptions, a full disk and limits lose nothing."""

import io
import json
import os
import resource
import signal
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager

import numpy as np
import pytest
from toy import toy_conllu

import wordseam
from wordseam.cli import COMMANDS
from wordseam.model import Model

WORDSEAM = [sys.executable, "-m", "wordseam"]
PATIENCE = 60


@contextmanager
def started(script):
    # A background job inherits an order to ignore Ctrl-C.
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(script, preexec_fn=restore, **pipes) as child:
        try:
            yield child
        finally:
            child.kill()


def limited(kind, most):
    return lambda: resource.setrlimit(kind, (most, most))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize(
    "arguments", [["tokenize"], ["tokenize", "--workers", "2"], ["train", "-"]]
)
def test_an_interruption_leaves_the_old_file(write, tmp_path, arguments, ending):
    kept = write("kept", "precious")
    script = [*WORDSEAM, *arguments, "-o", kept]
    with started(script) as child:
        child.stdin.write(b"#\n" * 100_000)
        child.stdin.flush()
        while not list(tmp_path.glob(".*.part")) and child.poll() is None:
            time.sleep(0.01)
        child.send_signal(ending)
        assert (child.wait(PATIENCE), child.stderr.read().strip()) == (130, b"")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept", "precious")]


# A signal that another thread takes is as unseen as one that comes just before a blocking call.
UNSEEN_SIGNAL = """
import os, signal, sys, threading, time
from wordseam.cli import main

def interrupt():
    while not os.path.exists(go):
        time.sleep(0.01)
    time.sleep(0.3)
    signal.pthread_kill(threading.get_ident(), signal.SIGINT)

go = sys.argv.pop()
threading.Thread(target=interrupt, daemon=True).start()
main()
"""


@pytest.mark.parametrize("waits_to", ["read", "write"])
def test_an_interruption_ends_a_wait_for_a_pipe(write, tmp_path, waits_to):
    source = "-" if waits_to == "read" else write("long.txt", "Go on.\n" * 200_000)
    with started(
        [sys.executable, "-c", UNSEEN_SIGNAL, "tokenize", source, tmp_path / "go"]
    ) as child:
        child.stdin.write(b"Go on.\n")
        child.stdin.flush()
        assert child.stdout.readline() == b"Go on .\n"
        write("go", "")
        assert (child.wait(PATIENCE), child.stderr.read().strip()) == (130, b"")


def test_a_suspended_command_loses_no_output(write):
    source = write("long.txt", "Go on.\n" * 100_000)
    with started([sys.executable, "-u", "-m", "wordseam", "tokenize", source]) as child:
        first = child.stdout.readline()
        child.send_signal(signal.SIGSTOP)
        os.waitpid(child.pid, os.WUNTRACED)
        child.send_signal(signal.SIGCONT)
        assert (first + child.stdout.read()).count(b"Go on .\n") == 100_000


@pytest.mark.parametrize("arguments", [["tokenize", "--as-text"], ["train"], ["convert"]])
def test_so_does_a_disk_that_fills_up(write, tmp_path, arguments):
    script = [
        *WORDSEAM,
        *arguments,
        write("in", toy_conllu(99, 1)),
        "-o",
        write("kept", "precious"),
    ]
    done = subprocess.run(
        script, capture_output=True, text=True, preexec_fn=limited(resource.RLIMIT_FSIZE, 999)
    )
    assert (done.returncode, done.stderr) == (1, f"wordseam: {tmp_path / 'kept'}: File too large\n")
    assert (tmp_path / "kept").read_text() == "precious"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "kept"]


def rewritten(packed, **members):
    result = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(packed)) as old,
        zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name, content in ({name: old.read(name) for name in old.namelist()} | members).items():
            new.writestr(name, content)
    return result.getvalue()


@pytest.mark.parametrize("kind", ["member", "weights", "lines", "header"])
def test_a_model_that_would_fill_the_memory_is_refused(toy, write, kind):
    header = json.loads(
        zipfile.ZipFile(io.BytesIO(packed := toy.model.to_bytes())).read("model.json")
    )
    members = {
        "member": lambda: {"big.txt": bytes(300_000_000)},
        "weights": lambda: {"model.json": json.dumps(header | {"weights": {"a": 2**33}})},
        "lines": lambda: {"big.shared": b"\xff" * 20_000_000, "big.txt": b"a" * 255 + b"\n"},
        "header": lambda: {"model.json": b"[" + b"0," * 20_000_000},
    }[kind]()
    script = [*WORDSEAM, "tokenize", "-m", write("m.wordseam", rewritten(packed, **members))]
    done = subprocess.run(
        script,
        input="",
        capture_output=True,
        text=True,
        preexec_fn=limited(resource.RLIMIT_AS, 600 << 20),
    )
    assert "the limit for a model" in done.stderr


def test_one_that_could_not_be_opened_is_not_saved(tmp_path):
    with pytest.raises(wordseam.ModelError, match="the limit for a model"):
        Model("linear", {"weights": np.zeros(1 << 28, np.int16)}).save(tmp_path / "m")
    assert not list(tmp_path.iterdir())


def test_a_change_inside_a_sound_archive_is_noticed(toy, write):
    altered = rewritten(
        toy.model.to_bytes(), **{"edges.full.values.steps": b"", "edges.full.values.changes": b""}
    )
    with pytest.raises(wordseam.ModelError, match="has been altered"):
        wordseam.load(write("m.wordseam", altered))


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_each_help_has_an_example(command, name):
    assert f"wordseam {name}" in command(*name.split(), "--help").partition("Example")[2]


def test_the_version_and_completion(command, monkeypatch):
    assert command("--version") == f"wordseam {wordseam.__version__}\n"
    typed = {
        "_WORDSEAM_COMPLETE": "bash_complete",
        "COMP_WORDS": "wordseam tokenize -m fr_",
        "COMP_CWORD": "3",
    }
    for name, value in typed.items():
        monkeypatch.setenv(name, value)
    assert "plain,fr_gsd" in command().split()
