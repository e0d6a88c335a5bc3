"""Writes a catalogue's index of names, its listing and its notice."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from wordseam.catalogue import GENERAL, LISTING, NAMES, normalized
from wordseam.cataloguing.defaults import Member
from wordseam.files import read_text, write_file
from wordseam.languages import RENAMED, VARIETIES
from wordseam.licences import Terms, forbidding_licence, terms_of

Entry = dict[str, Any]

NOTICE = """# Licences of these models

Each model keeps the licences of its data, and those of `mul` if it starts from that. The people
credited made the data; the models are statistics and word lists drawn from it.
"""


def write(
    folder: Path,
    general: Mapping[str, Any] | None,
    families: Mapping[str, Sequence[Member]],
    choices: Mapping[str, Mapping[str, Any]],
) -> list[Entry]:
    entries = [entry(general, "Any", GENERAL)] if general else []
    languages: dict[str, list[str | None]] = {}
    for code, family in families.items():
        choice = choices[code]
        spoken_as = [source.treebank.language.replace("_", " ") for source, _ in family]
        pairs = zip(family, spoken_as, strict=True)
        entries += [entry(report, language, code) for (_, report), language in pairs]
        entries += [entry(choice, spoken_as[0], code)] if "about" in choice else []
        if "default" in choice:
            for name in (code, *spoken_as):
                languages[normalized(name)] = [choice["default"], choice["commercial"]]
    for each in entries:
        for field, key in (("default_for", "default"), ("commercial_default_for", "commercial")):
            each[field] = [
                code for code, choice in choices.items() if choice.get(key) == each["code"]
            ]
    names = {
        normalized(name): [each["code"], each["code"] if each["commercial"] else None]
        for each in entries
        for name in (each["code"], each["name"])
    }
    for alias, name in (RENAMED | VARIETIES).items():
        if normalized(name) in names:
            names[normalized(alias)] = names[normalized(name)]
    write_json(folder / LISTING, [json.dumps(each) for each in entries], "[]")
    index = sorted((names | languages).items())
    write_json(folder / NAMES, [f"{json.dumps(k)}: {json.dumps(v)}" for k, v in index], "{}")
    write_file(folder / "NOTICE.md", [part.encode() for part in notice(entries, families)])
    return entries


def write_json(path: Path, items: list[str], brackets: str) -> None:
    """An item a line, so that a rebuild shows in a diff."""
    write_file(path, ["{}\n{}\n{}\n".format(brackets[0], ",\n".join(items), brackets[1]).encode()])


def entry(report: Mapping[str, Any], language: str, language_code: str) -> Entry:
    about = report["about"]
    scores, licence = about.get("scores"), about.get("licence", "")
    return {
        "name": about["name"],
        "code": report["code"],
        "language": language,
        "language_code": language_code,
        "training_tokens": about["corpus"]["tokens"],
        "treebanks": about["corpus"].get("treebanks", []),
        "scores": scores
        and {k: round(scores[k]["f1"], 2) for k in ("tokens", "sentences", "words")},
        "cross_validated": about.get("cross_validated", False),
        "spacing_rebuilt": bool(scores) and "spacing:rebuilt" in scores["signature"],
        "licence": licence,
        "commercial": terms_of(licence) < Terms.NON_COMMERCIAL and not forbidding_licence(about),
        "credit": about.get("credit", ""),
    }


def notice(entries: Sequence[Entry], families: Mapping[str, Sequence[Member]]) -> Iterator[str]:
    yield NOTICE
    for each in entries:
        credits = "".join(f"- {line}\n" for line in each["credit"].splitlines())
        yield f"\n## {each['code']}\n\nLicence: {each['licence']}\n\n{credits}"
    lists = {
        path
        for family in families.values()
        for source, _ in family
        for path in source.lists.paths()
    }
    for path in sorted({found for each in lists for found in each.parent.glob("LICENSE*")}):
        yield f"\n## The licence of the list `{path.parent.name}`\n"
        yield f"\n```\n{read_text(path).strip()}\n```\n"
