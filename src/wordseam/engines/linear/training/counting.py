"""Counts a corpus's vocabulary."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain

import numpy as np

from wordseam.document import BLANKS, Document
from wordseam.engines.linear._kernel import fold
from wordseam.engines.linear.parameters import Array
from wordseam.engines.linear.vocabulary import Count, Vocabulary


def count_words(
    parts: Sequence[Document], inherited: Vocabulary, abbreviations: Iterable[str]
) -> tuple[Vocabulary, list[Vocabulary]]:
    """The whole vocabulary, and for each part the vocabulary without that part's counts."""
    folded = cache(lambda token: BLANKS.sub(" ", fold(token)).strip())
    sightings = [sight_words(part) for part in parts]
    listed = {folded(each) for word in abbreviations for each in (word, word.rstrip("."))}
    found = {folded(form) for forms, _ in sightings for form in forms}
    words = sorted((found | listed | set(inherited.words)) - {""})
    index = {word: at for at, word in enumerate([*words, ""])}

    def tally(forms: list[str], counts: Array) -> Array:
        total = np.zeros((len(index), len(Count)), np.uint32)
        np.add.at(total, [index[folded(form)] for form in forms], counts.T.astype(np.uint32))
        return np.ascontiguousarray(total[:-1].T)

    by_part = [tally(*part) for part in sightings]
    total = sum(by_part[1:], by_part[0].copy())
    total[:, [index[word] for word in inherited.words]] += inherited.counts
    for word in listed - {""}:
        # Lists hold entries such as "All.", which the corpus shows to be ordinary words.
        bare = total[:, index.get(word.rstrip(".") or word, index[word])]
        is_ordinary = bare[Count.TOKEN] > 2 and not bare[Count.ABBREVIATES]
        total[Count.LISTED, index[word]] = not is_ordinary
    lines = "".join(word + "\n" for word in words)
    return Vocabulary(lines, total), [Vocabulary(lines, total - counts) for counts in by_part]


def number_types(tokens: Sequence[str]) -> tuple[list[str], Array]:
    """The distinct tokens in the order of their first sighting, and each token's number there."""
    numbers = {token: number for number, token in enumerate(dict.fromkeys(tokens))}
    return list(numbers), np.fromiter(map(numbers.__getitem__, tokens), np.int64)


def sight_words(document: Document) -> tuple[list[str], Array]:
    """The forms of its tokens and words, and each `Count` of each."""
    count = len(document.spans)
    parts = chain.from_iterable(document.multiwords.values())
    forms, numbers = number_types([*document.tokens, *parts])
    tokens = numbers[:count]

    def are(test: Callable[[str], bool]) -> Array:
        return np.fromiter(map(test, forms), bool)[tokens]

    place, ends = np.arange(count), document.sentence_ends
    starts = np.append(0, ends[:-1])[: len(ends)]
    sizes, is_word = ends - starts, are(lambda form: form[0].isalnum())
    first = np.repeat(np.minimum.reduceat(np.where(is_word, place, count), starts), sizes)
    last = np.repeat(np.maximum.reduceat(np.where(is_word, place, -1), starts), sizes)
    is_dotted = np.roll(are(".".__eq__), -1) & (place + 1 < np.repeat(ends, sizes))
    sighted = {
        Count.TOKEN: tokens,
        Count.PART: numbers[count:],
        Count.OPENS: tokens[place == first],
        Count.CLOSES: tokens[place == last],
        Count.DOTTED: tokens[is_dotted],
        Count.ABBREVIATES: tokens[is_dotted & (place < last)],
        Count.LOWER: tokens[are(lambda form: form[0].islower()) & (place != first)],
        Count.CAPITAL: tokens[are(lambda form: form[0].isupper()) & (place != first)],
        Count.LISTED: tokens[:0],
    }
    return forms, np.array([np.bincount(sighted[kind], minlength=len(forms)) for kind in Count])
