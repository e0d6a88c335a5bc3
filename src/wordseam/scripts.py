"""What wordseam knows of writing systems without learning it."""

UNSPACED_SCRIPT = (
    r"[\p{Line_Break=SA}\p{Line_Break=AK}\p{Han}\p{Script_Extensions=Hiragana}"
    r"\p{Script_Extensions=Katakana}\p{Tibetan}\p{Yi}\p{Khmer}\p{East_Asian_Width=F}]"
)
"""For the `regex` library."""
WIDE_STOPS = ("。", "！", "？")
"""No space follows these in everyday text."""

SERBIAN_DIGRAPHS = {"lj": "љ", "nj": "њ", "dž": "џ"}
SERBIAN_LETTERS = ("abcčćdđefghijklmnoprsštuvzž", "абцчћдђефгхијклмнопрсштувзж")
TO_CYRILLIC = str.maketrans(*(letters + letters.upper() for letters in SERBIAN_LETTERS))


def serbian_cyrillic(text: str) -> str:
    """Words that cannot be Serbian keep their Latin letters, as they often do in print."""
    if not set(text.lower()).isdisjoint("qwxy@/"):
        return text
    for latin, letter in SERBIAN_DIGRAPHS.items():
        text = text.replace(latin, letter)
        text = text.replace(latin.title(), letter.upper()).replace(latin.upper(), letter.upper())
    return text.translate(TO_CYRILLIC)


OTHER_SCRIPTS = {"sr": serbian_cyrillic}
"""For a language that is written in two scripts, how to get the second from its treebanks'."""
