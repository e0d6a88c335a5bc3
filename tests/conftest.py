import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from toy import toy_conllu

import wordseam

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def load():
    """`wordseam.load`, opening each model once."""
    return cache(wordseam.load)


@pytest.fixture(scope="session")
def en(load):
    return load("en")


@pytest.fixture(scope="session")
def data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the public corpora in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def toy_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("toy") / "toy.conllu"
    path.write_text(toy_conllu(300, seed=1), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def toy_gold(tmp_path_factory):
    path = tmp_path_factory.mktemp("toy") / "gold.conllu"
    path.write_text(toy_conllu(60, seed=2), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def toy(toy_file):
    return wordseam.train(toy_file)


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def release(tmp_path):
    """A folder laid out as Universal Dependencies is."""
    treebanks = {
        "UD_Zulu-News/zu_news": ("CC BY-NC-SA 4.0", "news", {"train": 500, "test": 40}),
        "UD_Zulu-Talk/zu_talk": ("CC BY-SA 4.0", "spoken", {"train": 300, "test": 40}),
        "UD_Xhosa-Few/xh_few": ("CC BY 4.0", "wiki", {"test": 40}),
    }
    for seed, (name, (licence, genre, sizes)) in enumerate(treebanks.items()):
        stem = tmp_path / "release" / name
        stem.parent.mkdir(parents=True)
        readme = f"# Summary\n\nLicense: {licence}\nGenre: {genre}\nContributors: a test\n"
        stem.with_name("README.md").write_text(readme)
        for split, size in sizes.items():
            Path(f"{stem}-ud-{split}.txt").write_text("Raw text.")
            Path(f"{stem}-ud-{split}.conllu").write_text(toy_conllu(size, seed + size), "utf-8")
    return tmp_path / "release"


@pytest.fixture
def command(tmp_path):
    """Runs `wordseam` as a process in the test's folder. Returns its output, or its error line."""

    def run(*arguments, given="", fails=False):
        done = subprocess.run(
            [sys.executable, "-m", "wordseam", *map(str, arguments)],
            input=given if isinstance(given, bytes) else given.encode(),
            capture_output=True,
            cwd=tmp_path,
        )
        errors = done.stderr.decode()
        assert bool(done.returncode) == fails, errors
        assert len(errors.splitlines()) == fails, errors
        return errors if fails else done.stdout.decode()

    return run
