"""Explains a multiword token as a stem with affixes."""

from difflib import SequenceMatcher

from wordseam.engines.linear._kernel import peel

Affix = tuple[bool, str, tuple[str, ...], str]
"""As in `kernel/affixes.py`."""


def derive(token: str, words: tuple[str, ...]) -> list[Affix] | None:
    """The prefixes and then suffixes to peel, outermost first; None if only a table will do."""
    matches = [SequenceMatcher(None, token, word, False).find_longest_match() for word in words]
    host = max(range(len(words)), key=lambda at: (matches[at].size, at))
    start, inner_start, size = matches[host]
    if "".join(words) == token:
        start = len("".join(words[:host]))
    sides = (
        (False, token[:start], words[:host], words[host][:inner_start]),
        (True, token[start + size :], words[host + 1 :], words[host][inner_start + size :]),
    )
    if size < 2 or any(bool(letters) != bool(stood_for) for _, letters, stood_for, _ in sides):
        return None
    affixes = [affix for side in sides if side[1] for affix in one_by_one(side)]
    for affix in affixes:
        token = peel(token, affix)
    return affixes if token == words[host] else None


def one_by_one(affix: Affix) -> list[Affix]:
    """Parts a run of affixes wherever the outermost word is spelled out in it."""
    is_suffix, letters, words, restored = affix
    outer, inner = (words[-1], words[:-1]) if is_suffix else (words[0], words[1:])
    rest = letters.removesuffix(outer) if is_suffix else letters.removeprefix(outer)
    if not inner or rest in ("", letters):
        return [affix]
    return [(is_suffix, outer, (outer,), ""), *one_by_one((is_suffix, rest, inner, restored))]
