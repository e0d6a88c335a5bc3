"""Retypes a corpus as everyday text looks, keeping the corpus's own token and sentence edges.

Quote styles, full-width forms and decomposed accents need nothing here: the kernel folds them.
"""

import re
import string
from collections.abc import Callable
from random import Random

from wordseam.document import Document, Token
from wordseam.scripts import WIDE_STOPS

Sentence = list[Token]

STOPS = frozenset(".!?。！？।؟۔")
EMOJI = ("🙂", "😂", "❤️", "👍🏽", "🎉", "🇫🇷", "👨‍👩‍👦", "🔥", "⚽")
CONTROLS = ("\x07", "\x97")
BRACKETS = ("()", "[]", "“”", "«»")
STRAY_LETTERS = "aioеоѕαοβʼʹ"
BULLETS = ("-", "*", "•", "–")
# Abbreviations that scholarly and official writing uses in many languages, before a number.
REFERENCES = (
    "Fig.",
    "Figs.",
    "Tab.",
    "Eq.",
    "No.",
    "Nr.",
    "Art.",
    "Ref.",
    "vol.",
    "pp.",
    "ca.",
    "al.",
)
TITLES = ("Mr.", "Mrs.", "Ms.", "Dr.", "Prof.", "St.")
BETWEEN_WORDS = ("—", "…", "...")


def augment(document: Document, known_marks: frozenset[str], random: Random) -> Document:
    """The same sentences, a few at a time retyped and laid out in a random way."""
    sentences = list(document.by_sentence())
    start = 0
    while start < len(sentences):
        passage = sentences[start : start + random.randint(3, 12)]
        start += len(passage)
        for sentence in passage:
            if random.random() < 0.15:
                insert_novelty(sentence, known_marks, random)
            if sentence[-1].form in WIDE_STOPS and random.random() < 0.8:
                respace(sentence, -1, "")
        random.choices(RETYPINGS, (1, 1, 1, 7))[0](passage, random)
        random.choices(LAYOUTS, (4, 3, 3))[0](passage, random)
        if random.random() < 0.15:
            make_list(passage, known_marks, random)
    return Document.from_sentences(sentences)


def respace(sentence: Sentence, at: int, after: str) -> None:
    if sentence[at].after != "\n\n":
        sentence[at] = sentence[at]._replace(after=after)


def lower_case(passage: list[Sentence], random: Random) -> None:
    for sentence in passage:
        sentence[:] = [token._replace(form=token.form.lower()) for token in sentence]


def space_out_marks(passage: list[Sentence], random: Random) -> None:
    for sentence in passage:
        for at, token in enumerate(sentence[1:]):
            if token.form in STOPS or token.form in (",", ":", ";"):
                respace(sentence, at, " ")


def forget_spaces(passage: list[Sentence], random: Random) -> None:
    for sentence in passage:
        for at, token in enumerate(sentence):
            is_final_stop = at == len(sentence) - 1 and token.form in STOPS
            if (is_final_stop or token.form == ",") and random.random() < 0.4:
                is_among_digits = token.form == "," and sentence[at - 1].form[-1].isdigit()
                respace(sentence, at, token.after if is_among_digits else "")


def leave(passage: list[Sentence], random: Random) -> None:
    pass


def make_heading(sentence: Sentence, random: Random) -> None:
    """Cuts a sentence short, with no stop, on a line of its own."""
    words = [at for at, token in enumerate(sentence[:12]) if token.form[-1].isalpha()]
    if words:
        after = sentence[-1].after
        del sentence[random.choice(words) + 1 :]
        sentence[-1] = sentence[-1]._replace(after=after)
        respace(sentence, -1, "\n")


def hard_wrap(passage: list[Sentence], random: Random) -> None:
    width, column = random.randint(30, 100), 0
    ragged = random.choice((0, 0, 12))
    for number, sentence in enumerate(passage):
        if column == 0 and random.random() < 0.2 and number + 1 < len(passage):
            make_heading(sentence, random)
        for at, token in enumerate(sentence):
            column += len(token.form) + len(token.after)
            following = sentence[at + 1 : at + 2] or passage[(number + 1) % len(passage)]
            is_full = column + len(following[0].form) > width - random.randint(0, ragged)
            if is_full and (token.after or column > width + 20):
                respace(sentence, at, "\n")
            if "\n" in sentence[at].after:
                column = 0
    respace(passage[-1], -1, "\n")


def break_after_sentences(passage: list[Sentence], random: Random) -> None:
    """A sentence a line, or a few: lists, headings and unwrapped paragraphs."""
    share = random.choice((1, 0.4))
    starts_line = False
    for sentence in passage:
        if starts_line and random.random() < 0.3:
            make_heading(sentence, random)
        elif random.random() < share:
            respace(sentence, -1, "\n")
        starts_line = "\n" in sentence[-1].after
    respace(passage[-1], -1, "\n")


def make_list(passage: list[Sentence], known_marks: frozenset[str], random: Random) -> None:
    """Turns all but the first sentence into items with a number or a bullet, a line each."""
    mark = random.choice((".", ".", ")", random.choice(BULLETS), random.choice(BULLETS)))
    are_short = random.random() < 0.6
    respace(passage[0], -1, "\n")
    for number, sentence in enumerate(passage[1:], 1):
        if are_short:
            make_heading(sentence, random)
        respace(sentence, -1, "\n")
        if mark in BULLETS:
            sentence.insert(0, Token(mark))
        else:
            sentence[:0] = with_mark(str(number), mark, is_whole="0" + mark + " " in known_marks)


def with_mark(form: str, mark: str, is_whole: bool) -> Sentence:
    return [Token(form + mark)] if is_whole else [Token(form, ""), Token(mark)]


def make_reference(abbreviation: str, known_marks: frozenset[str], random: Random) -> Sentence:
    """Such as `Fig. 3` or `et al. (1999)`."""
    tokens = with_mark(abbreviation[:-1], ".", is_whole="a. " in known_marks)
    if abbreviation != "al.":
        return [*tokens, Token(str(random.randint(1, 120)))]
    year, pair = str(random.randint(1950, 2030)), random.choice(("", "()", "[]"))
    cited = [Token(pair[0], ""), Token(year, ""), Token(pair[1])] if pair else [Token(year)]
    return [Token("et"), *tokens, *cited]


def insert_novelty(sentence: Sentence, known_marks: frozenset[str], random: Random) -> None:
    """Adds something between two words. The corpus's own use of a mark is never contradicted."""
    places = [
        at
        for at in range(1, len(sentence) - 1)
        if sentence[at - 1].form.isalpha() and sentence[at].form.isalpha()
    ]
    if not places:
        return
    at = random.choice(places)
    word, space = sentence[at], sentence[at - 1].after
    kind = random.choice(
        ("emoji", "brackets", "mark", "number", "address", "letter", "reference", "title")
    )
    if kind == "emoji" and known_marks.isdisjoint(emoji := random.choice(EMOJI + 2 * CONTROLS)):
        if random.random() < 0.3:
            sentence.insert(at, Token(emoji, ""))
        else:
            sentence[at : at + 1] = [word._replace(after=random.choice(("", space))), Token(emoji)]
    elif kind == "brackets" and known_marks.isdisjoint(pair := random.choice(BRACKETS)):
        inside = word._replace(after="")
        sentence[at : at + 1] = [Token(pair[0], ""), inside, Token(pair[1], word.after)]
    elif kind == "mark" and (mark := random.choice(BETWEEN_WORDS)) not in known_marks:
        sentence[at - 1 : at] = [sentence[at - 1]._replace(after=""), Token(mark, "")]
    elif kind == "number" and "0" + (mark := random.choice(".,:")) not in known_marks:
        digits = {".": (1, 2), ",": (2, 3), ":": (2,)}[mark]
        tail = "".join(random.choices(string.digits, k=random.choice(digits)))
        sentence.insert(at, Token(f"{random.randint(0, 30)}{mark}{tail}", space))
    elif kind == "letter" and (letter := random.choice(STRAY_LETTERS)) not in known_marks:
        if word.form.islower() and len(word.form) > 3 and not word.words:
            sentence[at] = word._replace(form=word.form[:2] + letter + word.form[2:])
    elif kind == "reference":
        abbreviation = random.choice((*REFERENCES, "al.", "al."))
        if abbreviation not in known_marks:
            sentence[at:at] = make_reference(abbreviation, known_marks, random)
    elif kind == "title" and (title := random.choice(TITLES)) not in known_marks:
        surname = Token(word.form.capitalize(), word.after)
        sentence[at : at + 1] = [*with_mark(title[:-1], ".", "a. " in known_marks), surname]
    elif kind == "address" and "@" not in known_marks:
        name, host = ("".join(random.choices(string.ascii_lowercase, k=6)) for _ in range(2))
        sentence.insert(at, Token(random.choice((f"{name}@{host}.org", f"www.{host}.de/{name}"))))


def marks_in(corpus: Document) -> frozenset[str]:
    """The corpus's characters, and the longer marks that the changes above ask about.

    `0` stands for any digit and `a` for any letter. A final space means the end of a token.
    """
    text = re.sub(r"\d", "0", corpus.text)
    marks = {*corpus.text, *(["..."] if ".." in text else [])}
    marks |= {"0" + mark for mark in ".,:" if f"0{mark}0" in text}
    marks |= {each for each in REFERENCES + TITLES if " " + each in text}
    tokens = {token for token in set(corpus.tokens) if token.endswith((".", ")"))}
    for mark, pattern in (("0. ", r"\d+\."), ("0) ", r"\d+\)"), ("a. ", r"[^\W\d]+\.")):
        if sum(bool(re.fullmatch(pattern, token)) for token in tokens) > 2:
            marks.add(mark)
    return frozenset(marks)


Change = Callable[[list[Sentence], Random], None]
RETYPINGS: tuple[Change, ...] = (lower_case, space_out_marks, forget_spaces, leave)
LAYOUTS: tuple[Change, ...] = (hard_wrap, break_after_sentences, leave)
