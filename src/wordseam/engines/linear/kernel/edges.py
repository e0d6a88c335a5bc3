"""The atoms that describe the edge between two tokens, where a sentence may end."""

import cython
import numpy as np

if not cython.compiled:
    from wordseam.engines.linear.kernel.outlines import TAIL_SHIFT, TOKEN_REACH, Outlines
    from wordseam.engines.linear.kernel.profiles import (
        BRIEF_WIDTH,
        PROFILE_ATOMS,
        PROFILE_WIDTH,
        RECORD_AT,
        Profiles,
    )
    from wordseam.engines.linear.kernel.scorer import in_a_row
    from wordseam.kernel.buffers import zeros
    from wordseam.kernel.characters import (
        CLASS,
        CLOSER,
        LOWER,
        OPENER,
        QUOTE,
        STYLE,
        UPPER,
        is_stop,
    )
    from wordseam.kernel.hashing import Table, mix
    from wordseam.kernel.spans import BLANK_LINE, LINE_BREAK, Spans
    from wordseam.kernel.types import U32, Bool, Int, U32s

# Where each group of atoms starts. Within a group, they are written in the order below.
PLACE_WIDTH = cython.declare(cython.const[Int], 10)
MARKS_AT = cython.declare(cython.const[Int], 100)
BEHIND_AT = cython.declare(cython.const[Int], 109)
AHEAD_AT = cython.declare(cython.const[Int], 116)
LINES_AT = cython.declare(cython.const[Int], 119)

# Numbers count tokens from the edge. `last` and `next` are the nearest words, past any marks.
PLACES = ("-3", "-2", "-1", "+1", "+2", "+3", "last", "next", "last2", "next2")
RATINGS = ("count", "opens", "closes", "abbreviates", "capital", "listed")
PLACE_ATOMS = {
    **in_a_row(PROFILE_ATOMS),
    **{name: (RECORD_AT, 15 << 4 * at) for at, name in enumerate(RATINGS)},
    "head": (PROFILE_WIDTH, CLASS),
    "form": (PROFILE_WIDTH, CLASS | CLASS << TAIL_SHIFT),
    "gap": (PROFILE_WIDTH, 3 << 6),
}
EDGE_ATOMS = {
    **{
        f"{place}.{name}": (number * PLACE_WIDTH + at, bits)
        for number, place in enumerate(PLACES)
        for name, (at, bits) in PLACE_ATOMS.items()
    },
    # The quick scorer may use only these, and of `last` and `next` all but shapes and affixes.
    **in_a_row(("bias", "gap", "marks_before", "marks_after", "stop", "style", "break"), MARKS_AT),
    **in_a_row(("beyond_last", "beyond_next"), MARKS_AT + 7),
    **in_a_row(("since_stop", "since_kind", "opening_word", "opening_shape"), BEHIND_AT),
    **in_a_row(("quotes", "brackets", "capitals"), BEHIND_AT + 4),
    **in_a_row(("until_stop", "until_kind", "closers_ahead"), AHEAD_AT),
    **in_a_row(("opens_line", "line", "line_fit", "line_before", "line_after"), LINES_AT),
    **in_a_row(("break_before", "break_after"), LINES_AT + 5),
}


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def magnitude(count: Int) -> U32:
    """1, 2, 3 and so on for 0, 1, 2, 3, 4-5, 6-7, 8-11, 12-15, 16-23 ..."""
    level: U32 = 1
    while count > 3:
        count >>= 1
        level += 2
    return level + count


@cython.final
@cython.cclass
class EdgeDescriber(Outlines):
    profiles: Profiles
    atoms: U32s
    last_word: Int
    next_word: Int

    def __init__(self, spans: Spans, records: Table) -> None:
        self.spans = spans
        self.text = spans.text
        self.profiles = Profiles(spans, records)
        self.atoms = zeros(LINES_AT + 7, np.uint32)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def start(self, line_break: U32) -> cython.void:
        self.profiles.forget()
        self.outline(line_break)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def glance(self, token: Int) -> cython.void:
        """Writes the cheap atoms of the edge after this token, which does not end a paragraph."""
        self.atoms[MARKS_AT] = 1
        self.atoms[MARKS_AT + 1] = 1 + (self.gap(token) != 0)
        self.atoms[MARKS_AT + 4] = 1
        self.atoms[MARKS_AT + 5] = (self.outlines[token] & STYLE) << 2 | (
            self.outlines[token + 1] & STYLE
        )
        self.atoms[MARKS_AT + 6] = self.gap(token) == LINE_BREAK
        self.last_word = self.past_marks(token, -1, MARKS_AT + 2)
        self.next_word = self.past_marks(token + 1, 1, MARKS_AT + 3)
        self.fill(6, self.last_word, BRIEF_WIDTH)
        self.fill(7, self.next_word, BRIEF_WIDTH)
        self.atoms[MARKS_AT + 7] = self.beyond(self.last_word, -1)
        self.atoms[MARKS_AT + 8] = self.beyond(self.next_word, 1)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def beyond(self, word: Int, step: Int) -> U32:
        """The last class of the word's neighbour, and the gap between them."""
        other: Int = self.neighbour(word, step)
        return 1 if other < 0 else 2 + self.tail(other) * 4 + self.gap(min(word, other))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def describe(self, token: Int) -> cython.void:
        """Writes the other atoms, after `glance`."""
        left: Int = token
        right: Int = token + 1
        step: Int
        for step in range(3):
            self.place(2 - step, left)
            self.place(3 + step, right)
            left, right = self.neighbour(left, -1), self.neighbour(right, 1)
        self.place(6, self.last_word)
        self.place(7, self.next_word)
        self.place(8, self.neighbour(self.last_word, -1))
        self.place(9, self.neighbour(self.next_word, 1))
        self.look_behind(token, self.last_word)
        self.look_ahead(self.next_word)
        self.atoms[LINES_AT] = self.last_word >= 0 and self.gap(self.last_word - 1) >= LINE_BREAK
        self.measure_lines(token)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def place(self, place: Int, token: Int) -> cython.void:
        self.fill(place, token, PROFILE_WIDTH)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def fill(self, place: Int, token: Int, width: Int) -> cython.void:
        first: Int = place * PLACE_WIDTH
        at: Int
        if token < 0:
            for at in range(width):
                self.atoms[first + at] = at != RECORD_AT
            self.atoms[first + PROFILE_WIDTH] = 1 << 6 | 1
            return
        profile: Int = (
            self.profiles.find_brief(token) if width == BRIEF_WIDTH else self.profiles.find(token)
        )
        for at in range(width):
            self.atoms[first + at] = self.profiles.kept[profile + at]
        self.atoms[first + PROFILE_WIDTH] = (1 + (self.gap(token) != 0)) << 6 | (
            self.outlines[token] & (CLASS | CLASS << TAIL_SHIFT)
        )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def past_marks(self, token: Int, step: Int, atom: Int) -> Int:
        """The nearest word, with the marks and spaces on the way hashed into an atom."""
        marks: U32 = 1
        passed: Int = 0
        while token >= 0:
            if step < 0 and self.atoms[MARKS_AT + 4] == 1 and is_stop(self.tail(token)):
                self.atoms[MARKS_AT + 4] = self.stop_kind(token)
            if self.is_word(token) or passed == 4:
                break
            marks = mix(marks, self.tail(token) * 2 + (self.gap(token - (step < 0)) != 0))
            token = self.neighbour(token, step)
            passed += 1
        self.atoms[atom] = marks
        return token

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def look_behind(self, token: Int, word: Int) -> cython.void:
        """Describes the stretch since the last stop, and the quotes and brackets left open."""
        quotes: Int = 0
        depth: Int = 0
        capitals: Int = 0
        words: Int = 0
        opening: Int = word
        kind: U32 = 0
        distance: Int = 0
        at: Int = token
        while at >= 0 and at > token - TOKEN_REACH:
            if not kind and at < word and is_stop(self.tail(at)):
                kind = self.stop_kind(at)
            if not kind:
                distance += 1
                if self.is_word(at):
                    opening = at
                    words += 1
                    capitals += self.head(at) == UPPER
            if self.head(at) == QUOTE and not quotes:
                # The latest quote opens if it has space before it and none after.
                quotes = 2 + (self.gap(at - 1) != 0) * 2 + (self.gap(at) != 0) + 4 * (kind != 0)
            if depth <= 0:
                depth += (self.head(at) == OPENER) - (self.head(at) == CLOSER)
                depth += depth > 0 and kind != 0
            at = self.neighbour(at, -1)
        self.atoms[BEHIND_AT] = magnitude(distance)
        self.atoms[BEHIND_AT + 1] = kind or 1 + (at < 0)
        self.atoms[BEHIND_AT + 2] = self.atoms[BEHIND_AT + 3] = 1
        if opening >= 0:
            profile: Int = self.profiles.find(opening)
            self.atoms[BEHIND_AT + 2] = self.profiles.kept[profile]
            self.atoms[BEHIND_AT + 3] = self.profiles.kept[profile + BRIEF_WIDTH]
        self.atoms[BEHIND_AT + 4] = 1 + quotes
        self.atoms[BEHIND_AT + 5] = 1 + max(depth, 0)
        self.atoms[BEHIND_AT + 6] = 1 + 4 * capitals // max(words, 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def look_ahead(self, word: Int) -> cython.void:
        """Describes the stretch up to the next stop."""
        depth: Int = 0
        at: Int = word
        distance: Int = 0
        while at >= 0 and distance < TOKEN_REACH and not is_stop(self.tail(at)):
            if depth >= 0:
                depth += (self.head(at) == OPENER) - (self.head(at) == CLOSER)
            at = self.neighbour(at, 1)
            distance += 1
        self.atoms[AHEAD_AT] = magnitude(distance)
        self.atoms[AHEAD_AT + 1] = 1 + (at < 0)
        if at >= 0 and distance < TOKEN_REACH:
            self.atoms[AHEAD_AT + 1] = self.stop_kind(at)
        self.atoms[AHEAD_AT + 2] = 1 + (depth < 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def measure_lines(self, token: Int) -> cython.void:
        """At a line break: whether the line looks full, as wrapped lines do, or stops short."""
        at: Int
        for at in range(LINES_AT + 1, LINES_AT + 7):
            self.atoms[at] = 0
        if self.gap(token) != LINE_BREAK:
            return
        start: Int = self.line_end(token, -1)
        end: Int = self.line_end(token + 1, 1)
        width: Int = self.width(start, token)
        after: Int = self.width(token + 1, end)
        before: Int = 0
        if self.gap(start - 1) == LINE_BREAK:
            before = self.width(self.line_end(start - 1, -1), start - 1)
        needed: Int = width + 1 + self.width(token + 1, token + 1)
        self.atoms[LINES_AT + 1] = 1 + width // 12
        self.atoms[LINES_AT + 2] = 1 + min(6 * needed // max(before, after, 1), 9)
        self.atoms[LINES_AT + 3] = 1 + min(6 * before // max(width, 1), 9)
        self.atoms[LINES_AT + 4] = 1 + min(6 * after // max(width, 1), 9)
        self.atoms[LINES_AT + 5] = self.break_kind(start - 1)
        self.atoms[LINES_AT + 6] = self.break_kind(end)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def break_kind(self, token: Int) -> U32:
        if self.gap(token) != LINE_BREAK:
            return 1 + (self.gap(token) == BLANK_LINE)
        lower_follows: Bool = self.head(token + 1) == LOWER
        return 3 + 2 * is_stop(self.tail(token)) + lower_follows
