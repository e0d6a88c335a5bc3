"""Output folders, alone and on a real Dask cluster on loopback."""

import gzip
import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster
from texts import long_text
from toy import toy_conllu, toy_document

import wordseam
from wordseam import cluster
from wordseam.shards import tokenize_files


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as local, Client(local, set_as_default=False) as made:
        yield made


def contents(folder):
    return {p.name: p.read_bytes() for p in folder.iterdir() if p.is_file()}


def jobs_run(client):
    return len(client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.transition_log))


def test_a_rerun_makes_only_what_is_missing_or_outdated(command, write, tmp_path):
    (tmp_path / "sub").mkdir()
    write("a.txt", "A cat."), write("sub/a.txt.gz", gzip.compress(b"A dog."))
    arguments = ("tokenize", "a.txt", "sub/a.txt.gz", "--output-folder", "out")
    command(*arguments)
    first, second = tmp_path / "out/a.txt.lines", tmp_path / "out/sub/a.txt.lines.gz"
    assert (first.read_text(), gzip.decompress(second.read_bytes())) == ("A cat .\n", b"A dog .\n")
    first.write_text("kept"), second.unlink()
    command(*arguments)
    assert (first.read_text(), second.exists()) == ("kept", True)
    command(*arguments, "--protect", "A cat")
    assert first.read_text() == "A_cat .\n"
    write("a.txt", "A cat, too.")
    command(*arguments, "--protect", "A cat")
    assert first.read_text() == "A_cat , too .\n"


def test_a_bad_file_leaves_no_output_and_stops_no_other(command, write, tmp_path):
    write("a", b"fine\n" * 100_000 + b"\xff"), write("b", "Fine.")
    error = command("tokenize", "a", "b", "--output-folder", "out", fails=True)
    assert "line 100001: byte 0xFF" in error
    assert "1 of 2 files failed" in error
    assert contents(tmp_path / "out") == {"b.lines": b"Fine .\n"}


def test_an_output_may_not_replace_an_input(command, write):
    write("a", "x"), write("a.lines", "y")
    assert "is also an input" in command(
        "tokenize", "a", "a.lines", "--output-folder", ".", fails=True
    )


def test_a_killed_worker_changes_nothing(client, en, write, tmp_path):
    files = [write(f"{number}.txt", long_text(number, 20_000) * 20) for number in range(6)]
    tokenize_files(en, files, tmp_path / "alone", to="conllu")
    address, folder = client.scheduler.address, tmp_path / "together"
    workers = client.run(os.getpid).values()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(tokenize_files, en, files, folder, to="conllu", scheduler=address)
        while not (list(folder.glob(".*.part")) or running.done()):
            time.sleep(0.002)
        assert not running.done()
        for worker in workers:
            os.kill(worker, signal.SIGKILL)
        running.result()
    assert contents(folder) == contents(tmp_path / "alone")


def test_a_template_search_gives_the_same_model(client):
    settings = {"engine": "crf", "template": "n1..2-w1..2-code", "validate": False}
    before = jobs_run(client)
    together = wordseam.train(toy_document(40, 1), scheduler=client.scheduler.address, **settings)
    assert jobs_run(client) > before
    assert (
        together.model.to_bytes()
        == wordseam.train(toy_document(40, 1), workers=1, **settings).model.to_bytes()
    )


def test_an_experiment_gives_the_same_table(client, command, write, tmp_path):
    (tmp_path / "UD_Toy-A").mkdir()
    write("UD_Toy-A/t-ud-train.conllu", toy_conllu(40, 1))
    write("UD_Toy-A/t-ud-test.conllu", toy_conllu(20, 2))
    before = jobs_run(client)
    command(
        "experiment", "treebanks", "UD_Toy-A", "-o", "a", "--scheduler", client.scheduler.address
    )
    assert jobs_run(client) > before
    command("experiment", "treebanks", "UD_Toy-A", "-o", "b")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_a_catalogue_is_the_same(client, command, release, tmp_path):
    before = jobs_run(client)
    command("train-all", release, "-o", "a", "--scheduler", client.scheduler.address)
    assert jobs_run(client) > before
    command("train-all", release, "-o", "b")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECTION_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = "tcp://{}:{}".format(*unused.getsockname())
        with (
            pytest.raises(wordseam.WordseamError, match="no Dask scheduler"),
            cluster.on_cluster(address),
        ):
            pass
