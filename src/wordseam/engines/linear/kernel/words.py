"""The word stage: expands multiword tokens, from a table or else by their affixes."""

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.affixes import MOST_AFFIXES, Affixes, Peeler, peel
    from wordseam.engines.linear.kernel.letters import LONGEST_MULTIWORD, case_in, hash_name
    from wordseam.engines.linear.kernel.readings import Chooser, Reading, Readings
    from wordseam.engines.linear.kernel.scorer import Scorer
    from wordseam.engines.linear.kernel.spelling import fold, respell
    from wordseam.kernel.buffers import empty, zeros
    from wordseam.kernel.hashing import extend
    from wordseam.kernel.recall import BATCH, NO_SLOT, Recall
    from wordseam.kernel.spans import Spans
    from wordseam.kernel.text import WORTH_A_THREAD
    from wordseam.kernel.types import U32, I32s, I64s, Int

TOKENS_REMEMBERED = cython.declare(cython.const[Int], 1 << 16)
FOUND_AT_ONCE = cython.declare(cython.const[Int], 1 << 14)
# In place of a reading's number.
WHOLE = cython.declare(cython.const[Int], -2)
BY_AFFIXES = cython.declare(cython.const[Int], -1)
# A rating from this up means that the corpus has the word as a token.
SEEN_ALONE = cython.declare(cython.const[U32], 4)


@cython.final
@cython.cclass
class WordSplitter:
    """Finds the multiword tokens in `spans` without the GIL, then spells their words."""

    spans: Spans
    readings: Readings
    chooser: Chooser
    peeler: Peeler
    recall: Recall
    verdicts: I32s
    """For each slot: WHOLE, BY_AFFIXES or the token's first reading."""
    batch: I32s
    found: I64s
    """Pairs of a token and its reading."""
    count: Int
    remembered: dict[str, tuple[int, Reading]]

    def __init__(
        self,
        spans: Spans,
        readings: Readings,
        reading_scorer: Scorer,
        affixes: Affixes,
        affix_scorer: Scorer,
    ) -> None:
        self.spans, self.readings = spans, readings
        self.chooser = Chooser(spans, readings, reading_scorer)
        self.peeler = Peeler(affixes, readings, affix_scorer)
        self.recall = Recall()
        self.verdicts = zeros(NO_SLOT + 1, np.int32)
        self.batch = zeros(BATCH, np.int32)
        self.found = empty(2 * FOUND_AT_ONCE, np.int64)
        self.remembered = {}

    @cython.cfunc
    def multiwords(self) -> dict[int, Reading]:
        """In the order of the text."""
        result: dict[int, Reading] = {}
        token: Int = 0 if len(self.readings.listed) else self.spans.count
        at: Int
        while token < self.spans.count:
            if self.spans.text.length < WORTH_A_THREAD:
                token = self.find(token)
            else:
                with cython.nogil:
                    token = self.find(token)
            for at in range(0, self.count, 2):
                words: Reading = self.spell(self.found[at], self.found[at + 1])
                if words:
                    result[self.found[at]] = words
        return result

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self, first: Int) -> Int:
        """Fills `found` from this token on, and returns the token that it stopped before."""
        count: Int
        misses: Int
        number: Int
        reading: Int
        at: Int
        self.count = 0
        while first < self.spans.count and self.count < 2 * (FOUND_AT_ONCE - BATCH):
            count = min(BATCH, self.spans.count - first)
            misses = self.recall.look_up(self.spans, first, count)
            for at in range(count):
                self.batch[at] = self.verdicts[self.recall.places[at]]
            for number in range(misses):
                at = self.recall.missing[number]
                self.batch[at] = self.verdicts[self.recall.admit(at)] = self.judge(first + at)
            for at in range(count):
                reading = self.batch[at]
                if reading == WHOLE:
                    continue
                if reading != BY_AFFIXES:
                    reading = self.chooser.choose(first + at, reading)
                if reading == BY_AFFIXES or self.readings.sizes[reading]:
                    self.found[self.count], self.found[self.count + 1] = first + at, reading
                    self.count += 2
            first += count
        return first

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def judge(self, token: Int) -> Int:
        start: Int = self.spans.start(token)
        end: Int = self.spans.end(token)
        self.chooser.folder.fold_into(self.peeler.word, self.spans.text, start, end)
        entry: U32 = self.readings.words.get(extend(self.peeler.word.key, 0))
        if SEEN_ALONE <= entry < 16 or self.peeler.word.size > LONGEST_MULTIWORD:
            return WHOLE
        if self.readings.first_of(entry) >= 0:
            return self.readings.first_of(entry)
        if not (self.peeler.list_candidates(True) or self.peeler.list_candidates(False)):
            return WHOLE
        case: U32 = case_in(self.spans.text, start, end)
        if self.peeler.best(False, 1, case) < 0 and self.peeler.best(True, 1, case) < 0:
            return WHOLE
        return BY_AFFIXES

    @cython.cfunc
    def spell(self, number: Int, reading: Int) -> Reading:
        """The words in the token's own letters."""
        start: Int = self.spans.start(number)
        end: Int = self.spans.end(number)
        token: str = self.spans.text.string[start:end]
        known = self.remembered.get(token)
        if known is None or known[0] != reading:
            folded: str = fold(token)
            if reading == BY_AFFIXES:
                words = self.split(folded, case_in(self.spans.text, start, end))
            else:
                words = self.readings.listed[reading]
            if len(self.remembered) == TOKENS_REMEMBERED:
                self.remembered.clear()
            known = self.remembered[token] = (reading, respell(token, folded, words))
        return known[1]

    @cython.cfunc
    def split(self, word: str, case: U32) -> Reading:
        before: Reading = ()
        after: Reading = ()
        is_suffix: Int
        for is_suffix in range(2):
            previous: U32 = 1
            for _ in range(MOST_AFFIXES):
                self.peeler.word.take(word)
                known: Int = self.readings.first_of(
                    self.readings.words.get(extend(self.peeler.word.key, 0))
                )
                if known >= 0 and self.readings.sizes[known]:
                    return before + self.readings.listed[known] + after
                best: Int = self.peeler.best(is_suffix, previous, case)
                if best < 0:
                    break
                affix = self.peeler.affixes.listed[best]
                stem: str = peel(word, affix)
                if not stem or stem.isspace():
                    break
                word, previous = stem, hash_name(affix[1])
                if is_suffix:
                    after = affix[2] + after
                else:
                    before += affix[2]
        return (*before, word, *after) if before or after else ()
