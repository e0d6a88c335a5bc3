"""Writes JSON."""

from typing import Any

import cython

if not cython.compiled:
    from wordseam.formats.kernel.output import JSON, Output
    from wordseam.formats.kernel.parts import Part
    from wordseam.kernel.text import Text
    from wordseam.kernel.types import Bool, Int


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def write_list(output: Output, part: Part, first: Int, last: Int, as_words: Bool) -> cython.void:
    token: Int
    number: Int
    output.put(b"[")
    for token in range(first, last):
        for number in range(max(part.word_count(token) * as_words, 1)):
            if token > first or number:
                output.put(b", ")
            output.put(b'"')
            if as_words:
                part.write_word(output, token, number, JSON)
            else:
                part.write_token(output, token, JSON)
            output.put(b'"')
    output.put(b"]")


def write_json_lists(part: Part) -> Any:
    """A line for each group, with the list of its words."""
    output: Output = Output(3 * part.text.length + 4 * part.tokens.count)
    group: Int
    with cython.nogil:
        for group in range(len(part.ends)):
            write_list(output, part, part.first_token(group), part.ends[group], True)
            output.put(b"\n")
    return output.result()


def write_jsonl(part: Part, name: str, offset: Int) -> Any:
    """An object for each sentence, or one if there are none. Their texts add up to the part's."""
    output: Output = Output(6 * part.text.length + 24 * part.tokens.count)
    file: Text = Text()
    file.point_at(name)
    sentence: Int
    token: Int
    with cython.nogil:
        for sentence in range(max(len(part.ends), 1)):
            first: Int = part.first_token(sentence)
            last: Int = part.ends[sentence] if len(part.ends) else 0
            start: Int = part.tokens.start(first) if first else 0
            output.put(b'{"file": "')
            output.text(file, 0, file.length, JSON)
            output.put(b'", "offset": ')
            output.number(offset + start)
            output.put(b', "text": "')
            output.text(part.text, start, part.start_or_end(last), JSON)
            output.put(b'", "tokens": ')
            write_list(output, part, first, last, False)
            output.put(b', "spans": [')
            for token in range(first, last):
                if token > first:
                    output.put(b", ")
                output.put(b"[")
                output.number(part.tokens.start(token) - start)
                output.put(b", ")
                output.number(part.tokens.end(token) - start)
                output.put(b"]")
            output.put(b'], "words": ')
            write_list(output, part, first, last, True)
            output.put(b"}\n")
    return output.result()
