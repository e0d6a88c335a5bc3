"""Fuzzes one of our readers. Build with WORDSEAM_BOUNDSCHECK=1 first.

python scripts/fuzz.py conllu -max_total_time=60

Put an input that it saves into tests/fuzzed/TARGET/, where the tests replay it.
"""

import logging
import os
import sys
import tempfile
from pathlib import Path

import atheris

TESTS = Path(__file__).parents[1] / "tests"
sys.path.insert(0, str(TESTS))
with atheris.instrument_imports(include=["wordseam"]):
    from fuzz_targets import TARGETS


def fail(unraisable: object) -> None:
    """A kernel cannot raise without the GIL, so its errors arrive here."""
    sys.__unraisablehook__(unraisable)
    os.abort()


def main() -> None:
    name, *options = sys.argv[1:]
    sys.unraisablehook = fail
    logging.disable()
    with tempfile.TemporaryDirectory() as found:
        seeds = TESTS / "fuzzed" / name
        atheris.Setup([sys.argv[0], found, *[str(seeds)] * seeds.is_dir(), *options], TARGETS[name])
        atheris.Fuzz()


if __name__ == "__main__":
    main()
