"""The model that all others in a catalogue start from."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from wordseam.catalogue import GENERAL
from wordseam.cataloguing.members import Workshop
from wordseam.cataloguing.sources import AS_STORED, Lists, Source, untested
from wordseam.corpus import gather
from wordseam.document import even_sample
from wordseam.engines import Lesson
from wordseam.engines.linear.training.general import train_general
from wordseam.errors import WordseamError
from wordseam.fingerprints import remembering
from wordseam.formats.wordlists import read_terms
from wordseam.licences import combined
from wordseam.model import Model
from wordseam.version import VERSION

# Each of these lets a work made from several of them be shared under the last.
LICENCES = ("PD", "CC0 1.0", "CC BY 4.0", "CC BY-SA 3.0", "CC BY-SA 4.0")
# These cut Han text by other conventions than the rest, and would blur it.
LEFT_OUT = ("ja_gsdluw", "lzh_kyoto")
FEWEST_TOKENS = 2_000
MOST_TOKENS = 30_000


def train_base(shop: Workshop, sources: Sequence[Source], tested: Path) -> dict[str, Any]:
    lessons, terms = {}, []
    for source in sources:
        treebank, listed = source.treebank, source.lists.abbreviations
        files = treebank.training_files()
        if files and treebank.licence in LICENCES and source.code not in LEFT_OUT:
            corpus = even_sample(untested(gather(files, AS_STORED)[0], tested), MOST_TOKENS)
            if len(corpus.spans) >= FEWEST_TOKENS:
                lessons[treebank.name] = Lesson(
                    corpus, abbreviations=read_terms(listed) if listed else ()
                )
                terms += [(LICENCES[-1], treebank.credit), *Lists(None, listed).terms()]
    if not lessons:
        raise WordseamError(
            f"a new base needs a treebank with {FEWEST_TOKENS:,} training tokens under CC BY-SA "
            "or a freer licence; leave out --base"
        )
    corpora = [lesson.corpus for lesson in lessons.values()]
    about = {
        "name": GENERAL,
        "wordseam": VERSION,
        "corpus": {"treebanks": list(lessons), "tokens": sum(len(each.spans) for each in corpora)},
        **combined(terms),
    }
    model = Model("linear", train_general(list(lessons.values()), shop.seed), about)
    return copy_base(shop, remembering(model, corpora, None))


def copy_base(shop: Workshop, base: Model) -> dict[str, Any]:
    """Every compact model opens it, so it is not compressed."""
    return replace(shop, base=None).store(GENERAL, base, level=0)
