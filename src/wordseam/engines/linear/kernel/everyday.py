"""What holds for sentences in everyday text, though treebanks seldom show it."""

import cython

if not cython.compiled:
    from wordseam.engines.linear.kernel.outlines import LINE_REACH, Outlines
    from wordseam.kernel.characters import (
        CASELESS,
        CLOSER,
        CLOSING_STYLE,
        DIGIT,
        LOWER,
        OPENING_STYLE,
        PERIOD,
        QUOTE,
        STYLE,
        UPPER,
        is_stop,
    )
    from wordseam.kernel.spans import BLANK_LINE, LINE_BREAK
    from wordseam.kernel.types import Bool, Int

MOST_CLOSERS = cython.declare(cython.const[Int], 3)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_plain_end(text: Outlines, token: Int) -> Bool:
    """After a quoted full stop and before a capital, or beside a line too long to be wrapped."""
    if text.gap(token) and ends_quoted_stop(text, token):
        is_quoted: Bool = text.head(token + 1) == QUOTE and text.gap(token + 1) < LINE_BREAK
        return text.head(token + 1 + is_quoted) == UPPER
    if text.gap(token) != LINE_BREAK or text.head(token + 1) == LOWER:
        return False
    return LINE_REACH in (
        text.width(text.line_end(token, -1), token),
        text.width(token + 1, text.line_end(token + 1, 1)),
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def mended_end(text: Outlines, token: Int) -> Int:
    """The token that a sentence should end with, in place of this one, or -1 if it goes on."""
    if text.gap(token) == BLANK_LINE:
        return token
    if not text.gap(token) and text.tail(token) == PERIOD and text.head(token + 1) == CASELESS:
        return -1  # Initials, in a script without capitals.
    if is_lone_quote(text, token, OPENING_STYLE) and text.gap(token - 1) < BLANK_LINE:
        return token - 1 if text.tail(token - 1) > DIGIT else token
    last: Int = token
    while last < token + MOST_CLOSERS and text.gap(last) < LINE_BREAK and closes(text, last + 1):
        last += 1
    if last == token or text.gap(last) >= LINE_BREAK:
        return last
    if text.gap(last):
        return -1 if text.head(last + 1) == LOWER else last
    if is_stop(text.head(last + 1)):
        return last + 1 if text.gap(last + 1) else -1
    return token if text.is_word(last + 1) else -1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def closes(text: Outlines, token: Int) -> Bool:
    if text.gap(token - 1):
        return is_lone_quote(text, token, CLOSING_STYLE)
    return text.head(token) in (QUOTE, CLOSER) and text.tail(token) > DIGIT


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_lone_quote(text: Outlines, token: Int, style: Int) -> Bool:
    """With a space on each side, as in French."""
    return (
        text.head(token) == text.tail(token) == QUOTE
        and text.outlines[token] & STYLE == style
        and text.gap(token - 1) != 0
        and text.gap(token) != 0
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def ends_quoted_stop(text: Outlines, token: Int) -> Bool:
    """A full stop and then a quote, which some corpora make one token."""
    if text.tail(token) != QUOTE:
        return False
    if text.head(token) == PERIOD:
        return text.width(token, token) == 2
    return (
        text.gap(token - 1) < LINE_BREAK
        and text.head(token) == QUOTE
        and text.head(token - 1) == PERIOD
        and text.width(token - 1, token - 1) == 1
        and closes(text, token)
    )
