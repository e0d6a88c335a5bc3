"""Draws a comparison as a page. It has no script, and all text in it is escaped."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any

from wordseam.drawing import direction
from wordseam.scoring import LEVELS

MOST_KINDS = 30
SIGNIFICANT = 0.05
HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; margin: .5rem 0 1rem; }
th, td { padding: .3rem .8rem; text-align: start; vertical-align: top; }
tbody { border-top: 1px solid #8886; }
small, .context { opacity: .7; }
small { overflow-wrap: anywhere; }
summary { cursor: pointer; padding: .2rem 0; }
details table { width: 100%; }
details th { width: 4rem; font-weight: normal; }
bdi { border: 1px solid; border-radius: .25rem; padding: 0 .2rem; margin: 0 .1rem; }
.corpus bdi { background: #2a72; }
.model bdi { background: #e532; }
</style>
"""


def render(comparison: Mapping[str, Any]) -> str:
    title = escape(f"wordseam on {', '.join(comparison['files']) or 'a corpus'}")
    sections = (part for model in comparison["models"] for part in errors(model))
    top = f"<title>{title}</title>\n<h1>{title}</h1>\n"
    return "".join((HEAD, top, *scores(comparison), *sections, "</html>\n"))


def scores(comparison: Mapping[str, Any]) -> Iterator[str]:
    yield "<table><tr><th>F1" + "".join(f"<th>{level.capitalize()}" for level in LEVELS) + "<tbody>"
    for model in comparison["models"]:
        yield f"<tr><th>{escape(model['name'])}"
        for level in LEVELS:
            low, high = model["intervals"][level]
            yield f"<td>{model['scores'][level]['f1']:.2f} <small>{low:.2f} to {high:.2f}</small>"
    if comparison["p_values"]:
        yield "<tbody><tr><th>Second less first"
        first, second = (model["scores"] for model in comparison["models"])
        for level, p in comparison["p_values"].items():
            verdict = "significant" if p < SIGNIFICANT else "not significant"
            gain = second[level]["f1"] - first[level]["f1"]
            yield f"<td>{gain:+.2f} <small>{verdict}, p = {p:.3f}</small>"
    yield "</table>\n<p><small>The ranges hold 95% of bootstrap resamples of the sentences."
    yield from (f"<br>{escape(model['scores']['signature'])}" for model in comparison["models"])
    yield "</small></p>\n"


def errors(model: Mapping[str, Any]) -> Iterator[str]:
    yield f"<h2>Where {escape(model['name'])} departs from the corpus</h2>\n"
    for level in LEVELS:
        kinds = [each for each in model["differences"] if each["level"] == level]
        yield f"<h3>{level.capitalize()}: {sum(each['count'] for each in kinds):,} places</h3>\n"
        for number, kind in enumerate(kinds[:MOST_KINDS]):
            yield f"<details{' open' * (number == 0)}><summary>{kind['count']:,} × "
            yield f"{escape(kind['kind'])}</summary><table>\n"
            for example in kind["examples"]:
                yield "<tbody>" + line(example, "corpus") + line(example, "model") + "\n"
            yield "</table></details>\n"
        if rest := kinds[MOST_KINDS:]:
            yield f"<p>And {sum(each['count'] for each in rest):,} in {len(rest)} other kinds.\n"


def line(example: Mapping[str, Any], side: str) -> str:
    pieces: Sequence[str] = example[side]
    before, after = (
        f'<span class="context">{escape(example[k])}</span>' for k in ("before", "after")
    )
    shown = "".join(f"<bdi>{escape(piece)}</bdi>" for piece in pieces)
    way = direction(example["before"] + "".join(pieces) + example["after"])
    return f'<tr class="{side}"><th>{side}<td dir="{way}">{before}{shown}{after}'
