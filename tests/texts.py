"""Hypothesis strategies for text, rich in what tokenizers trip over."""

from random import Random

from hypothesis import strategies as st

from wordseam.formats.writing import Writer

PIECES = [
    *(" ", " ", " ", "  ", "\n", "\r", "\r\n", "\n\n", "\t", "\xa0", "\u200b", "\ufeff", "\u2028"),
    *("\x85", "\x1c", "\x00", "\xad", "\u200d", "\u200c", "\ufe0f", "\u0301", "\u0323", "\u0600"),
    *".,;:!?'\"’“”()[]-—…/@#|\\_=",
    *("The", "the", "don't", "Mr.", "du", "des", "pe kan", "dul", "10 000", "3.5", "é", "ệ", "≠"),
    *("http://", "www.", "a.com", "x@y.org", "👩", "🏾", "🇯", "🇵", "1️⃣", "한", "ᄒ", "ᅡ", "ᆫ"),
    *("中国", "人民", "。", "です", "が", "カー", "ภาษา", "ไทย", "น้ำ", "क", "्", "षि", "ក្ក"),
    *("học sinh", "Việt Nam", "ובבית", "שָׁ", "İ", "ß", "ǅ", "Å"),
]
characters = st.characters(exclude_categories=())
any_text = st.lists(st.sampled_from(PIECES) | characters, max_size=40).map("".join)
encodable_text = any_text.map(lambda text: text.encode(errors="ignore").decode())


def is_blank(character):
    return character.isspace() or character in "\u200b\ufeff"


def long_text(seed, size, pieces=PIECES):
    return "".join(Random(seed).choices(pieces, k=size))


def pieces_of(text, size):
    return [text[at : at + size] for at in range(0, len(text), size)]


def written_as(document, format, **options):
    return b"".join(Writer(format, **options).write([[document]])).decode()
