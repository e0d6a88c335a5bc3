"""Compiles each `kernel` package into the extension module `_kernel` beside it.

A kernel's files are included into one compilation unit, so that the C compiler can inline across
them and no signature is declared twice. They import each other under `if not cython.compiled`,
which tells this script what to include and lets the same files run in the interpreter.
"""

import os
import re
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("src")
UNITS = Path("build/units")
FASTER = ["-fno-plt", "-fno-wrapv", "-funroll-loops"]
KERNEL_IMPORT = re.compile(r"^ *from (wordseam[\w.]*\.kernel\.\w+) import", re.MULTILINE)


def imported_by(path: Path) -> list[Path]:
    """The kernel files that `path` needs, each after those that it needs itself."""
    ordered = []
    for module in KERNEL_IMPORT.findall(path.read_text(encoding="utf-8")):
        needed = SOURCE.joinpath(*module.split(".")).with_suffix(".py")
        ordered += [*imported_by(needed), needed]
    return list(dict.fromkeys(ordered))


def extension(stub: Path) -> Extension:
    """The module that a `_kernel.pyi` describes."""
    name = ".".join(stub.relative_to(SOURCE).with_suffix("").parts)
    unit = UNITS / f"{name.replace('.', '_')}.pyx"
    includes = "".join(f'include "{path.as_posix()}"\n' for path in imported_by(stub))
    if not unit.exists() or unit.read_text() != includes:
        unit.write_text(includes)
    # Without fused multiply-add, training gives the same bytes on every processor.
    flags = [] if os.name == "nt" else ["-O3", "-g0", "-ffp-contract=off", "-w", *FASTER]
    return Extension(name, [str(unit)], extra_compile_args=flags)


UNITS.mkdir(parents=True, exist_ok=True)
setup(
    ext_modules=cythonize(
        [extension(stub) for stub in sorted(SOURCE.rglob("_kernel.pyi"))],
        include_path=["."],
        compiler_directives={
            "language_level": 3,
            "boundscheck": bool(os.environ.get("WORDSEAM_BOUNDSCHECK")),
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    )
)
