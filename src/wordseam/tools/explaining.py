"""Says why a model decided as it did, and where it was least sure."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

import numpy as np

from wordseam.document import Document, end_to_end
from wordseam.engines.linear.engine import LinearEngine
from wordseam.engines.linear.explanation import Decision, Explainer
from wordseam.errors import WordseamError
from wordseam.tokenizer import Tokenizer, as_text

# Sentences with this many times the wanted number of doubts compete for variety.
SHORTLIST = 20
KIND_REACH = 2


def explainer_for(tokenizer: Tokenizer) -> Explainer:
    engine = tokenizer.segmenter.engine
    if not isinstance(engine, LinearEngine):
        raise WordseamError(
            f"the {tokenizer.model.engine} engine cannot explain itself; use a linear model"
        )
    return Explainer(engine, tokenizer.segmenter.line_break)


def explain(tokenizer: Tokenizer, text: str) -> list[Decision]:
    """Each decision in the order of the text, but for joining letters and cutting at spaces."""
    document = tokenizer(text := as_text(text))
    final = {"tokens": set(document.spans[:, 1].tolist())}
    final["sentences"] = set(document.sentence_spans[:, 1].tolist())
    decisions = []
    for each in explainer_for(tokenizer).decisions(document):
        if each.level in final and (each.offset in final[each.level]) != each.is_split:
            each = Decision(each.level, each.offset, not each.is_split, 1, "set by an option")
        decisions.append(each)
    return sorted(decisions, key=lambda each: each.offset)


def least_certain(
    tokenizer: Tokenizer, texts: Iterable[Iterable[str]], wanted: int = 100
) -> Document:
    """The sentences most worth correcting, from texts given as lines, the least certain first.

    A kind of doubt counts for less each time that it is chosen, so that they differ.
    """
    scored = (
        each
        for lines in texts
        for part in tokenizer.stream([lines] if isinstance(lines, str) else lines)
        for each in doubtful_sentences(explainer_for(tokenizer), part, SHORTLIST * wanted)
    )
    shortlist = heapq.nlargest(SHORTLIST * wanted, scored, key=lambda each: sum(each[0].values()))
    distinct = {sentence.text: (doubts, sentence) for doubts, sentence in shortlist}
    times: dict[str, int] = {}

    def worth(doubts: dict[str, float]) -> float:
        return sum(doubt / (1 + times.get(kind, 0)) for kind, doubt in doubts.items())

    order = count()
    heap = [(-worth(doubts), next(order), doubts, each) for doubts, each in distinct.values()]
    heapq.heapify(heap)
    chosen = [Document.unsplit("")]
    while heap and len(chosen) <= wanted:
        known, number, doubts, sentence = heapq.heappop(heap)
        if worth(doubts) < -known:
            heapq.heappush(heap, (-worth(doubts), number, doubts, sentence))
            continue
        chosen.append(sentence)
        times |= {kind: times.get(kind, 0) + 1 for kind in doubts}
    return end_to_end(chosen)


def doubtful_sentences(
    explainer: Explainer, part: Document, most: int
) -> Iterator[tuple[dict[str, float], Document]]:
    offsets, doubts = explainer.doubts(part)
    spans = part.sentence_spans
    owners = spans[:, 1].searchsorted(offsets)
    totals = np.bincount(owners, doubts, len(spans))
    order = np.argsort(owners, kind="stable")
    bounds = owners[order].searchsorted(np.arange(len(spans) + 1))
    for sentence in np.argsort(-totals, kind="stable")[: min(most, np.count_nonzero(totals))]:
        by_kind: dict[str, float] = {}
        for at in order[bounds[sentence] : bounds[sentence + 1]]:
            around = part.text[max(offsets[at] - KIND_REACH, 0) : offsets[at] + KIND_REACH]
            kind = "".join(map(shape, around))
            by_kind[kind] = max(by_kind.get(kind, 0), float(doubts[at]))
        own = part.within(*spans[sentence].tolist())
        yield by_kind, replace(own, text=own.text + " ")


def shape(character: str) -> str:
    if character.isdigit():
        return "0"
    return "A" if character.isupper() else "a" if character.islower() else character
