import json
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from random import Random

import pytest
from texts import PIECES, written_as

from wordseam import _kernel
from wordseam.engines.linear import _kernel as linear_kernel
from wordseam.formats import WRITABLE

# Each stub imports the kernel's source files, so running it gives the uncompiled module.
INTERPRETED = """
import importlib.abc, importlib.machinery, importlib.util, json, sys

class Stubs(importlib.abc.MetaPathFinder):
    def find_spec(self, name, path, target=None):
        if name.endswith("._kernel"):
            loader = importlib.machinery.SourceFileLoader(name, path[0] + "/_kernel.pyi")
            return importlib.util.spec_from_loader(name, loader)

sys.dont_write_bytecode = True
sys.meta_path.insert(0, Stubs())
import wordseam._kernel
assert wordseam._kernel.slices.__module__ == "wordseam.kernel.spans"
from wordseam.formats.writing import Writer
tokenizer, text = wordseam.load(sys.argv[1]), json.load(sys.stdin)
document = tokenizer(text)
written = [b"".join(Writer(to).write([[document]])).decode() for to in sys.argv[2:]]
print(json.dumps([tokenizer.words(text), written]))
"""


def test_the_kernels_are_compiled():
    for module in (_kernel, linear_kernel):
        assert module.__file__.endswith(tuple(EXTENSION_SUFFIXES))


def test_the_interpreter_agrees_with_the_compiler(toy, tmp_path):
    toy.save(tmp_path / "m")
    text = "".join(Random(0).choices([*PIECES, " lavomek ", *" " * 20], k=500))
    script = [sys.executable, "-c", INTERPRETED, tmp_path / "m", *WRITABLE]
    output = subprocess.check_output(script, input=json.dumps(text), text=True)
    assert json.loads(output) == [toy.words(text), [written_as(toy(text), to) for to in WRITABLE]]


@pytest.mark.parametrize("spans", [[[0, 9]], [[-1, 1]], [[1, 1]], [[1, 2], [0, 1]], [0, 1, 2]])
def test_spans_outside_the_text_never_reach_a_loop(spans):
    with pytest.raises(ValueError, match="spans must be"):
        _kernel.slices("abc", spans)
