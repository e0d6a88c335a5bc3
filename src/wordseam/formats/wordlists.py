"""Lists of words: one a line, alone or with a frequency and a tag."""

import re

from wordseam.document import WHITESPACE
from wordseam.errors import FormatError, WordseamError
from wordseam.files import StrPath, display_name, read_lines
from wordseam.wordlist import Entry

NUMBER = r"(?P<frequency>[0-9]{1,20}(?:\.[0-9]{1,20})?(?:[eE]-?[0-9]{1,2})?)"
FREQUENCY_LAYOUTS = (
    re.compile(rf"(?P<word>[^\t]*?[^\t ])[\t ]+{NUMBER}(?:[\t ]+(?P<tag>[A-Za-z_-]+))?"),
    re.compile(rf'"?(?P<word>[^\t]+?)"?[,;]{NUMBER}(?:[,;](?P<tag>[A-Za-z_-]+))?'),
    re.compile(rf"{NUMBER}[\t ]+(?P<word>[^\t]+)"),
)
LONGEST_LINE = 1000


def read_terms(path: StrPath) -> list[str]:
    """The lines that are not blank."""
    return [term for line in read_lines(path) if (term := line.strip(WHITESPACE))]


def read_lexicon(path: StrPath) -> list[Entry]:
    """Words may hold spaces and digits, so a list has frequencies only if most lines show one."""
    source = display_name(path)
    lines = [line.strip(WHITESPACE) for line in read_lines(path)]
    filled = list(filter(None, lines))
    if not filled:
        raise WordseamError(f"{source}: holds no words; give a file with a word a line")
    if len(longest := max(lines, key=len)) > LONGEST_LINE:
        problem = f"is over {LONGEST_LINE} characters long; give a file with a word a line"
        raise FormatError.at(source, lines.index(longest) + 1, problem)
    sample = filled[:: len(filled) // 1000 + 1]
    layout = max(FREQUENCY_LAYOUTS, key=lambda each: sum(map(bool, map(each.fullmatch, sample))))
    if 2 * sum(map(bool, map(layout.fullmatch, sample))) >= len(sample):
        return [counted_entry(line, layout) for line in filled]
    odd = [line for line in sample if layout.fullmatch(line) or "\t" in line or line.count(",") > 1]
    if len(odd) > len(sample) / 5 + 1:
        problem = (
            f"cannot tell the word from the other columns in {odd[0][:40]!r}; write each line as "
            "WORD, or each as WORD FREQUENCY [TAG]"
        )
        raise FormatError.at(source, lines.index(odd[0]) + 1, problem)
    return [Entry(line.partition("\t")[0]) for line in filled]


def counted_entry(line: str, layout: re.Pattern[str]) -> Entry:
    if not (found := layout.fullmatch(line)):
        return Entry(line.partition("\t")[0])
    return Entry(found["word"], float(found["frequency"]), found.groupdict().get("tag") or "")
