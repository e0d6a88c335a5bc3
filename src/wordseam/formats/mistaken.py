"""Notices a corpus given as raw text, and raw text given as a corpus."""

import re
from collections.abc import Iterable, Iterator, Sequence

from wordseam.errors import WordseamError

OPENING = r"\A\ufeff?(?:[ \t]*(?:#[^\r\n]*+)?[\r\n])*+"
LOOKALIKES = (
    (r"1(?:-[0-9]+)?(?:\t[^\t\r\n]+){9,}", "CoNLL-U", "use `wordseam convert`"),
    (r"1(?:-[0-9]+)?\t[^\t\r\n]+\t(?:_|nsp)\t", "a PARSEME corpus", "use `wordseam convert`"),
    (r"(?:[0-9]{1,7}\t[BTSIO][\r\n]+){3}", "IOB", "use `wordseam convert`"),
    (r'\{[ \t]*"[^"\r\n]*"[ \t]*:[^\r\n]*\}[ \t]*(?:[\r\n]|\Z)', "JSON Lines", "name a --field"),
)
GLUED = r"[^\W\d_]{2}[,;:.!?]"
FEWEST_SIGNS = 5


def checked_as_text(blocks: Iterable[str], source: str) -> Iterator[str]:
    """The same blocks, unless the first shows that they are no raw text."""
    for number, block in enumerate(blocks):
        # Every such format has a tab or a brace, and compiling the patterns takes a millisecond.
        for pattern, name, advice in (
            LOOKALIKES if not number and ("\t" in block or "{" in block) else ()
        ):
            if re.match(OPENING + pattern, block):
                raise WordseamError(
                    f"{source}: is {name}, not raw text; {advice}, or add --as-text to tokenize "
                    "it as it stands"
                )
        yield block


def refuse_untokenized(sentences: Sequence[Sequence[str]], source: str) -> None:
    tokens = [token for sentence in sentences for token in sentence if token]
    glued = [
        token for token in tokens if not token[-1].isalnum() and re.search(GLUED + "$", token[-3:])
    ]
    alone = sum(not any(map(str.isalnum, token)) for token in tokens)
    phrases = [token for token in tokens if token.count(" ") > 3 or len(token) > 80]
    if len(phrases) > len(tokens) / 2:
        example = phrases[0]
    elif len(glued) >= FEWEST_SIGNS and len(glued) > 10 * alone:
        example = glued[0]
    else:
        return
    raise WordseamError(
        f"{source}: looks like raw text, with tokens like {example[:40]!r}; give tokenized text, "
        "or CoNLL-U if these are its tokens"
    )
