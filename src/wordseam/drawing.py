"""Shows a Document to a person, in a terminal or a notebook."""

import unicodedata
from collections.abc import Iterable, Sequence
from html import escape

Sentence = Sequence[tuple[str, str, tuple[str, ...]]]
"""Of `Token`s."""

BOX = "border:1px solid #8888;border-radius:4px;padding:0 3px;margin:0 1px"


def direction(text: str) -> str:
    """By most of its letters, since the first may be a name in another script."""
    kinds = [*map(unicodedata.bidirectional, text)]
    return "rtl" if kinds.count("R") + kinds.count("AL") > kinds.count("L") else "ltr"


def as_lines(sentences: Iterable[Sentence], hidden: int) -> str:
    lines = [
        " | ".join(f"{form} [{' '.join(words)}]" if words else form for form, _, words in sentence)
        for sentence in sentences
    ]
    return "\n".join([*lines, *[f"… and {hidden:,} more tokens"] * bool(hidden)])


def as_html(sentences: Iterable[Sentence], hidden: int) -> str:
    rows = []
    for sentence in sentences:
        boxes = "".join(
            f'<bdi style="{BOX}">{escape(form)}'
            + (f" <small>[{escape(' '.join(words))}]</small>" if words else "")
            + f"</bdi>{after and ' '}"
            for form, after, words in sentence
        )
        way = direction("".join(token[0] for token in sentence))
        rows.append(f'<div dir="{way}" style="line-height:2;margin-bottom:.4em">{boxes}</div>')
    rows += [f"<div>… and {hidden:,} more tokens</div>"] * bool(hidden)
    # The classes keep a notebook from reading `$…$` as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(rows)}</div>'
