"""Finds a model by name or by path. A catalogue is a folder that `wordseam train-all` wrote."""

import json
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from wordseam.engines import RULES
from wordseam.errors import ModelError
from wordseam.files import StrPath, display_name
from wordseam.licences import forbidding_licence
from wordseam.model import BUILT_IN_FOLDER, SUFFIX, Model, read_model, read_shared

GENERAL = "mul"
NAMES = "names.json"
LISTING = "models.json"


def normalized(name: str) -> str:
    return name.strip().lower().replace(" ", "_")


@dataclass(frozen=True)
class Catalogue:
    folder: Path

    @cached_property
    def names(self) -> dict[str, list[str | None]]:
        """By name: the code of its model, and that of its model for commercial use."""
        names: dict[str, list[str | None]] = self.read(NAMES)
        return names

    def read(self, file: str) -> Any:
        try:
            return json.loads((self.folder / file).read_bytes())
        except (FileNotFoundError, NotADirectoryError, ValueError) as error:
            raise ModelError(
                f"{display_name(self.folder)}: is not a catalogue; give a folder written by "
                "`wordseam train-all`"
            ) from error

    def listed_name(self, name: str) -> str | None:
        """Without the cost of looking a language up."""
        keys = (normalized(name), normalized(name).removeprefix("ud_"))
        return next((key for key in keys if key in self.names), None)

    def key(self, name: str) -> str:
        if listed := self.listed_name(name):
            return listed
        from difflib import get_close_matches

        from wordseam.languages import identify

        language, codes = identify(name.strip()) or ("", [])
        if code := next((code for code in codes if code in self.names), None):
            return code
        fallback = f"use {GENERAL!r}, which serves any language, or train your own"
        if language:
            raise ModelError(f"there is no model for {language} ({name!r}); {fallback}")
        near = get_close_matches(normalized(name).removeprefix("ud_"), self.names, 1)
        advice = f"did you mean {near[0]!r}? Otherwise " if near else ""
        kind = "built-in model or file" if self is BUILT_IN else f"model in {self.folder}"
        raise ModelError(f"no {kind} is named {name!r}; {advice}{fallback}")

    def code(self, name: str, commercial: bool = False) -> str:
        if code := self.names[self.key(name)][bool(commercial)]:
            return code
        raise ModelError(
            f"the licence of {name!r} rules out commercial use; name a language, or {GENERAL!r}"
        )

    def open(self, code: str) -> Model:
        path = self.folder / f"{code}{SUFFIX}"
        return read_shared(path) if code == GENERAL else read_model(path)


BUILT_IN = Catalogue(BUILT_IN_FOLDER)


def is_stored(name: str) -> bool:
    return Path(name).is_file() or Path(name, NAMES).is_file()


def built_in_code(name: StrPath, commercial: bool = False) -> str | None:
    """None for a rule or a path. A listed name comes before a file, which `./name` reaches."""
    if not isinstance(name, str) or name in RULES:
        return None
    is_path = Path(name).suffix or "/" in name or os.sep in name or (name and is_stored(name))
    return None if is_path and not BUILT_IN.listed_name(name) else BUILT_IN.code(name, commercial)


def find_model(name: StrPath, commercial: bool = False) -> Model:
    if isinstance(name, str) and name in RULES:
        return Model(name, {"rule": name}, {"name": name})
    if code := built_in_code(name, commercial):
        return BUILT_IN.open(code)
    path = Path(name, GENERAL) if Path(name, NAMES).is_file() else Path(name)
    if not path.exists() and (path.parent / NAMES).is_file() and path.suffix != SUFFIX:
        own = Catalogue(path.parent)
        return own.open(own.code(path.name, commercial))
    if not path.exists() or path.is_dir():
        raise ModelError(f"{display_name(name)}: there is no such model file; check the path")
    model = read_model(path)
    if commercial and (licence := forbidding_licence(model.about)):
        raise ModelError(f"{display_name(name)}: its licence, {licence}, rules out commercial use")
    return model


def list_models(
    query: str = "", *, commercial: bool = False, catalogue: StrPath | None = None
) -> list[dict[str, Any]]:
    """The models of a language, or those whose name holds `query`. See docs/models.md."""
    source = BUILT_IN if catalogue is None else Catalogue(Path(catalogue))
    entries: list[dict[str, Any]] = source.read(LISTING)
    if query:
        entries = matching(source, entries, query, commercial)
    return [entry for entry in entries if entry["commercial"] or not commercial]


def matching(
    source: Catalogue, entries: list[dict[str, Any]], query: str, commercial: bool
) -> list[dict[str, Any]]:
    containing = [entry for entry in entries if normalized(query) in entry["name"].lower()]
    try:
        key = source.key(query)
    except ModelError:
        if containing:
            return containing
        raise
    own = [e for e in entries if key in (e["language_code"], normalized(e["language"]))]
    languages = {entry["language_code"] for entry in own}
    chosen = source.names[key][commercial and bool(own)]
    return [e for e in entries if e["language_code"] in languages or e["code"] == chosen]
