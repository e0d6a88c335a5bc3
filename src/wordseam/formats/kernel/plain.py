"""Writes plain text and IOB. Where a Document has multiword tokens, their words are written."""

from typing import Any

import cython
import numpy as np

if not cython.compiled:
    from wordseam.formats.kernel.output import (
        ENDS_LINE,
        IS_BLANK,
        JOINED,
        VERBATIM,
        Output,
        special,
    )
    from wordseam.formats.kernel.parts import Part
    from wordseam.kernel.buffers import flat
    from wordseam.kernel.types import U32, Bool, I64s, Int


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def write_words(output: Output, part: Part, token: Int, style: U32, separator: U32) -> cython.void:
    number: Int
    part.write_word(output, token, 0, style)
    for number in range(1, part.word_count(token)):
        output.byte(separator)
        part.write_word(output, token, number, style)


def write_lines(part: Part, joiner: str) -> Any:
    """The text's own lines. A part that continues in mid-line does so with a token."""
    output: Output = Output(3 * part.text.length, joiner)
    token: Int
    breaks: Int
    with cython.nogil:
        for _ in range(part.text.line_breaks(0, part.start_or_end(0))):
            output.put(b"\n")
        for token in range(part.tokens.count):
            write_words(output, part, token, JOINED, ord(" "))
            if part.tokens.gap(token) < 2:
                output.put(b" ")
                continue
            breaks = part.text.line_breaks(part.tokens.end(token), part.start_or_end(token + 1))
            for _ in range(breaks):
                output.put(b"\n")
        if part.text.length and part.text.code(part.text.length - 1) not in (10, 13):
            output.byte(ord(" ") if part.continues else ord("\n"))
    return output.result()


def write_tokens(part: Part, joiner: str, is_vertical: Bool) -> Any:
    output: Output = Output(3 * part.text.length, joiner)
    separator: U32 = ord("\n") if is_vertical else ord(" ")
    sentence: Int
    token: Int
    with cython.nogil:
        for sentence in range(len(part.ends)):
            for token in range(part.first_token(sentence), part.ends[sentence]):
                write_words(output, part, token, VERBATIM if is_vertical else JOINED, separator)
                if is_vertical or token + 1 < part.ends[sentence]:
                    output.byte(separator)
            output.put(b"\n")
    return output.result()


def write_sentences(part: Part) -> Any:
    """A run of whitespace that holds the end of a line becomes a space."""
    output: Output = Output(3 * part.text.length)
    sentence: Int
    done: Int
    end: Int
    at: Int
    blank: Int
    with cython.nogil:
        for sentence in range(len(part.ends)):
            done = at = part.tokens.start(part.first_token(sentence))
            end = part.tokens.end(part.ends[sentence] - 1)
            while at < end:
                if special(part.text.code(at)) & ENDS_LINE:
                    blank = at
                    while blank > done and special(part.text.code(blank - 1)) & IS_BLANK:
                        blank -= 1
                    while at < end and special(part.text.code(at)) & IS_BLANK:
                        at += 1
                    output.text(part.text, done, blank, VERBATIM)
                    output.put(b" ")
                    done = at
                at += 1
            output.text(part.text, done, end, VERBATIM)
            output.put(b"\n")
    return output.result()


def write_iob(part: Part, sentence_starts: Bool) -> Any:
    output: Output = Output(9 * part.text.length)
    sentence: Int = 0
    label: U32
    token: Int
    with cython.nogil:
        write_labelled(output, part, 0, part.start_or_end(0), ord("O"), ord("O"))
        for token in range(part.tokens.count):
            label = ord("T") if sentence_starts else ord("B")
            if (
                sentence_starts
                and sentence < len(part.ends)
                and token == part.first_token(sentence)
            ):
                label = ord("S")
                sentence += 1
            end: Int = part.tokens.end(token)
            write_labelled(output, part, part.tokens.start(token), end, label, ord("I"))
            write_labelled(output, part, end, part.start_or_end(token + 1), ord("O"), ord("O"))
    return output.result()


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def write_labelled(
    output: Output, part: Part, start: Int, end: Int, first: U32, rest: U32
) -> cython.void:
    at: Int
    for at in range(start, end):
        output.number(part.text.code(at))
        output.put(b"\t")
        output.byte(first if at == start else rest)
        output.put(b"\n")


def write_items(part: Part) -> tuple[Any, Any, Any]:
    """As Arrow lays out lists of strings: the bytes, where each string ends, and each group."""
    output: Output = Output(3 * part.text.length)
    item_array = np.zeros(1 + part.tokens.count + part.words.count, np.int64)
    group_array = np.zeros(1 + len(part.ends), np.int64)
    item_ends: I64s = flat(item_array, np.int64)
    group_ends: I64s = flat(group_array, np.int64)
    items: Int = 0
    group: Int
    token: Int
    number: Int
    with cython.nogil:
        for group in range(len(part.ends)):
            for token in range(part.first_token(group), part.ends[group]):
                for number in range(max(part.word_count(token), 1)):
                    part.write_word(output, token, number, VERBATIM)
                    items += 1
                    item_ends[items] = output.size
            group_ends[group + 1] = items
    return output.result(), item_array[: items + 1], group_array
