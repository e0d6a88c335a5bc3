"""After Moreau and Vogel's Table 4: how many of a corpus's expressions show in raw text."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from wordseam.corpus import gather
from wordseam.errors import WordseamError
from wordseam.experiments import figures
from wordseam.experiments.study import Learner, Row, Study
from wordseam.files import read_lines
from wordseam.formats.parseme import Expression, expressions
from wordseam.tokenizer import load


def expression_coverage(study: Study, corpus: Sequence[Path], text: Path) -> list[Path]:
    rows = study.run(coverage, [(learner, corpus, text) for learner in (None, study.learner)])
    shares = {
        name: [row[f"{name}_found_percent"] for row in rows] for name in ("occurrences", "distinct")
    }
    names = [row["tokenizer"] for row in rows]
    return [
        study.write_table("expressions", rows),
        figures.bars(study.folder / "expressions.png", names, shares, "Expressions found (%)"),
    ]


def coverage(learner: Learner | None, corpus: Sequence[Path], text: Path) -> Row:
    document, files = gather(corpus)
    annotated = [
        tuple((distance, fold(form)) for distance, form in expression)
        for path in corpus
        for expression in expressions(read_lines(path))
    ]
    if not annotated:
        raise WordseamError(f"{files[0]}: marks no expressions; give a .parsemetsv or .cupt file")
    tokenizer = learner.train(document) if learner else load("generic")
    distinct = set(annotated)
    found = find(distinct, ([*map(fold, tokenizer.tokenize(line))] for line in read_lines(text)))
    return {
        "tokenizer": learner.engine if learner else "generic",
        "occurrences": len(annotated),
        "occurrences_found_percent": 100
        * sum(each in found for each in annotated)
        / len(annotated),
        "distinct": len(distinct),
        "distinct_found_percent": 100 * len(found) / len(distinct),
    }


def fold(token: str) -> str:
    return token.lower().replace("’", "'")


def find(wanted: Collection[Expression], lines: Iterable[list[str]]) -> set[Expression]:
    """Those whose tokens occur in one line, in order, no further apart than where annotated."""
    by_first: dict[str, set[Expression]] = defaultdict(set)
    for expression in wanted:
        by_first[expression[0][1]].add(expression)
    found: set[Expression] = set()
    for tokens in lines:
        for at, token in enumerate(tokens):
            if candidates := by_first.get(token):
                hits = {
                    each for each in candidates if occurs(each, tokens[at : at + each[-1][0] + 1])
                }
                candidates -= hits
                found |= hits
    return found


def occurs(expression: Expression, window: list[str]) -> bool:
    remaining = iter(window)
    return all(form in remaining for _, form in expression)
