"""Segments a long text piece by piece, with the same result as at once.

Each step is a map over independent jobs, so that threads can share the work.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from wordseam._kernel import gap_kinds
from wordseam.document import BLANKS, LINE_BREAK, Document, Gap, end_to_end
from wordseam.files import by_lines
from wordseam.segmenter import LONGEST_SENTENCE, Segmenter
from wordseam.threads import Mapper

# A line of this many characters is cut between two tokens, with this much context on each side.
LONG_LINE = 1 << 17
MARGIN = 4096


class Excerpt(NamedTuple):
    """The characters of `context` from `start` to `end` are the ones to decide."""

    context: Document
    start: int
    end: int
    continues: bool = True

    def core(self, segmented: Document) -> Document:
        return replace(segmented.within(self.start, self.end), continues=self.continues)


@dataclass(frozen=True)
class Stream:
    segmenter: Segmenter
    run: Mapper = map
    words: bool = True
    eager: bool = False
    """Whether to yield a sentence before all the whitespace after it is known."""
    long_line: int = LONG_LINE

    def tokens(self, blocks: Iterable[str]) -> Iterator[Document]:
        """Consecutive parts without sentence ends. Each ends with a line, or before a token."""
        return self.run(self.tokenize, self.lines(blocks))

    def sentences(self, blocks: Iterable[str]) -> Iterator[Document]:
        """Consecutive parts that hold whole sentences."""
        waiting: list[Document] = []
        count = 0
        for part in self.run(self.find_ends, self.settled(self.tokens(blocks))):
            waiting.append(part)
            count += len(part.spans)
            is_too_long = count > LONGEST_SENTENCE and not self.segmenter.lines_are_sentences
            if len(part.sentence_ends) or is_too_long or not part.continues:
                held = end_to_end(waiting)
                held.sentence_ends = self.segmenter.capped(held.sentence_ends, count)
                cut = held.start_of(held.sentence_ends[-1]) if part.continues else len(held.text)
                yield replace(held.within(0, cut), continues=part.continues)
                waiting = [held.within(cut, len(held.text))]
                count = len(waiting[0].spans)

    def lines(self, blocks: Iterable[str]) -> Iterator[Excerpt]:
        held, start, patience = "", 0, 0
        for block in by_lines(blocks, self.long_line):
            held += block
            if held.endswith(("\n", "\r")):
                yield Excerpt(Document.unsplit(held), start, len(held))
                held, start, patience = "", 0, 0
            elif len(held) >= max(patience, start + 3 * MARGIN):
                keep, cut = self.cut_in_line(held)
                if cut > start:
                    yield Excerpt(Document.unsplit(held), start, cut)
                    held, start = held[keep:], cut - keep
                # Waiting for as much again keeps the time linear within one huge token.
                patience = 2 * len(held)
        yield Excerpt(Document.unsplit(held), start, len(held), continues=False)

    def cut_in_line(self, text: str) -> tuple[int, int]:
        """A token's start that has its context on both sides, and where that context begins."""
        blank = BLANKS.search(text, max(len(text) - 4 * MARGIN, 0), len(text) - 3 * MARGIN)
        first = blank.end() if blank else 0
        spans = self.segmenter.spans(text[first:])
        starts = first + spans[:, 0]
        token = np.searchsorted(starts, len(text) - MARGIN) - 1
        if token < 1 or LINE_BREAK.search(text, starts[token - 1], starts[token]):
            return 0, 0
        keep = max(int(np.searchsorted(starts, starts[token] - MARGIN)) - 1, 0)
        return int(starts[keep]), int(starts[token])

    def tokenize(self, excerpt: Excerpt) -> Document:
        return excerpt.core(self.segmenter.document(excerpt.context.text, False, self.words))

    def settled(self, parts: Iterable[Document]) -> Iterator[Excerpt]:
        """Holds tokens back until what follows can no longer change where sentences end."""
        reach = self.segmenter.engine.reach
        waiting: list[Document] = []
        start, is_answered = 0, True
        for part in parts:
            waiting.append(part)
            if part.continues and not len(part.spans) and (is_answered or not self.eager):
                continue
            held = end_to_end(waiting)
            ready = self.ready_tokens(held, reach) if part.continues else len(held.spans)
            end = held.start_of(ready) if ready else 0
            if end > start or not part.continues:
                yield Excerpt(
                    held, start, end if part.continues else len(held.text), part.continues
                )
                keep = held.start_of(ready - reach) if ready > reach else 0
                held, start = held.within(keep, len(held.text)), end - keep
            waiting, is_answered = [held], start == len(held.text)

    def ready_tokens(self, held: Document, reach: int) -> int:
        first = max(len(held.spans) - reach - 1, 0)
        gaps = gap_kinds(held.text, held.spans[first:], self.segmenter.line_break)
        if len(gaps):
            breaks = len(LINE_BREAK.findall(held.text, held.spans[-1, 1]))
            needed = 1 if self.segmenter.line_break == Gap.BLANK_LINE else 2
            gaps[-1] = Gap.BLANK_LINE if self.eager and breaks >= needed else Gap.NONE
        return first + int(np.flatnonzero(gaps == Gap.BLANK_LINE).max(initial=-1)) + 1

    def find_ends(self, excerpt: Excerpt) -> Document:
        held = excerpt.context
        ends = self.segmenter.sentence_ends(held.text, held.spans)
        return excerpt.core(replace(held, sentence_ends=ends))
