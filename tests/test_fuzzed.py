from pathlib import Path

import pytest
from fuzz_targets import TARGETS

FOUND = sorted(Path(__file__).with_name("fuzzed").glob("*/*"))


@pytest.mark.parametrize("path", FOUND, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_an_input_is_read_or_refused_clearly(path):
    TARGETS[path.parent.name](path.read_bytes())


@pytest.mark.parametrize("name", ["model-bytes", "model-parts"])
def test_so_is_an_altered_model(name):
    for seed in range(150):
        TARGETS[name](str(seed**5).encode())
