"""Checks the built-in models on the kinds of input that users of other tokenizers report."""

import json
import time
from collections.abc import Iterator
from functools import cache
from typing import Any

from common import parser

import wordseam
from wordseam.files import read_lines

load = cache(wordseam.load)


def faults(case: dict[str, Any]) -> Iterator[str]:
    tokenizer = load(case["lang"])
    if "repeat" in case:
        piece, count = case["repeat"]
        marks = [time.perf_counter()]
        for times in (count, 4 * count):
            tokenizer(piece * times)
            marks.append(time.perf_counter())
        if marks[2] - marks[1] > 8 * (marks[1] - marks[0]) + 0.05:
            yield "time is not linear"
        return
    text = case["text"]
    document = tokenizer(text)
    edges = set(document.spans.ravel().tolist())
    for token in case.get("whole", ()):
        if token not in document.tokens:
            yield f"{token!r} is not a token in {document.tokens}"
    for piece in case.get("unbroken", ()):
        if edges & set(range(text.index(piece) + 1, text.index(piece) + len(piece))):
            yield f"{piece!r} is cut in {document.tokens}"
    for left, right in case.get("apart", ()):
        if text.index(left + right) + len(left) not in edges:
            yield f"{left!r} and {right!r} are joined in {document.tokens}"
    if document.sentences != case.get("sentences", document.sentences):
        yield f"sentences are {document.sentences}"
    for span, expected in case.get("words", {}).items():
        start = text.index(span)
        places = zip(document.words, document.word_spans.tolist(), strict=True)
        words = [word for word, (first, _) in places if start <= first < start + len(span)]
        if words != expected:
            yield f"{span!r} has the words {words}"


def main() -> None:
    path = parser(__doc__).parse_args().shared / "reference" / "hard-cases.jsonl"
    results = {case["id"]: list(faults(case)) for case in map(json.loads, read_lines(path))}
    for name, found in results.items():
        if found:
            print(f"{name}: {found[0]}")
    print(f"{sum(not found for found in results.values())} of {len(results)} cases pass")


if __name__ == "__main__":
    main()
