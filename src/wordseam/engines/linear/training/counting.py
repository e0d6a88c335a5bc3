"""Counts a corpus's vocabulary."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from wordseam.document import BLANKS, Document
from wordseam.engines.linear._kernel import fold
from wordseam.engines.linear.vocabulary import Count, Vocabulary


def count_words(
    parts: Sequence[Document], inherited: Vocabulary, abbreviations: Iterable[str]
) -> tuple[Vocabulary, list[Vocabulary]]:
    """The whole vocabulary, and for each part the vocabulary without that part's counts."""
    folded = cache(lambda token: BLANKS.sub(" ", fold(token)).strip())
    sightings = [list(sight_words(part)) for part in parts]
    listed = {folded(each) for word in abbreviations for each in (word, word.rstrip("."))}
    found = {folded(word) for part in sightings for word, _ in part}
    words = sorted((found | listed | set(inherited.words)) - {""})
    index = {word: at for at, word in enumerate(words)}

    def tally(pairs: Iterable[tuple[str, int]]) -> np.ndarray:
        cells = [kind * len(words) + index[key] for word, kind in pairs if (key := folded(word))]
        counts = np.bincount(np.array(cells, int), minlength=len(Count) * len(words))
        return counts.reshape(len(Count), -1).astype(np.uint32)

    by_part = [tally(part) for part in sightings]
    total = sum(by_part[1:], by_part[0].copy())
    total[:, [index[word] for word in inherited.words]] += inherited.counts
    for word in listed - {""}:
        # Lists hold entries such as "All.", which the corpus shows to be ordinary words.
        bare = total[:, index.get(word.rstrip("."), index[word])]
        is_ordinary = bare[Count.TOKEN] > 2 and not bare[Count.ABBREVIATES]
        total[Count.LISTED, index[word]] = not is_ordinary
    lines = "".join(word + "\n" for word in words)
    return Vocabulary(lines, total), [Vocabulary(lines, total - counts) for counts in by_part]


def sight_words(document: Document) -> Iterable[tuple[str, Count]]:
    for sentence in document.by_sentence():
        places = [at for at, token in enumerate(sentence) if token.form[0].isalnum()] or [-1]
        for at, (form, _, words) in enumerate(sentence):
            yield form, Count.TOKEN
            for word in words:
                yield word, Count.PART
            if at == places[0]:
                yield form, Count.OPENS
            elif form[0].islower() or form[0].isupper():
                yield form, Count.LOWER if form[0].islower() else Count.CAPITAL
            if at == places[-1]:
                yield form, Count.CLOSES
            if at + 1 < len(sentence) and sentence[at + 1].form == ".":
                yield form, Count.DOTTED
                if at < places[-1]:
                    yield form, Count.ABBREVIATES
