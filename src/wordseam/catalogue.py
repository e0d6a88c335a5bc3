"""Finds a model by name or by path."""

import json
import os
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from wordseam.engines import RULES
from wordseam.errors import ModelError
from wordseam.files import StrPath, display_name
from wordseam.model import Model, read_model

FOLDER = Path(__file__).with_name("models")
GENERAL = "mul"


@cache
def index() -> dict[str, str]:
    """The built-in model that each name stands for, by the name in lower case."""
    names: dict[str, str] = json.loads((FOLDER / "names.json").read_bytes())
    return names


def normalized(name: str) -> str:
    return name.lower().removeprefix("ud_").replace(" ", "_")


def is_built_in(name: StrPath) -> bool:
    return isinstance(name, str) and normalized(name) in index()


def built_in(name: str) -> Model:
    stem = index()[normalized(name)]
    return general_model() if stem == GENERAL else read_model(FOLDER / f"{stem}.wordseam", built_in)


@cache
def general_model() -> Model:
    return read_model(FOLDER / f"{GENERAL}.wordseam", built_in)


def find_model(name: StrPath) -> Model:
    """A built-in name comes before a file of that name, which `./name` still reaches."""
    if isinstance(name, str) and name in RULES:
        return Model(name, {"rule": name}, {"name": name})
    if is_built_in(name):
        return built_in(str(name))
    if Path(name).exists():
        return read_model(name, built_in)
    if not isinstance(name, str) or Path(name).suffix or os.sep in name:
        raise ModelError(f"{display_name(name)}: there is no such model file; check the path")
    near = get_close_matches(normalized(name), index(), 1)
    advice = f"did you mean {near[0]!r}? Otherwise " if near else ""
    raise ModelError(
        f"no built-in model or file is named {name!r}; {advice}use {GENERAL!r}, which serves any "
        "language, or train your own"
    )
