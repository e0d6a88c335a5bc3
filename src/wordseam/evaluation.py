"""Scores a tokenizer on a gold corpus."""

from dataclasses import replace

from wordseam.corpus import Corpus, Paths, Reading, gather
from wordseam.document import Document
from wordseam.fingerprints import share_seen
from wordseam.scoring import Scores, score
from wordseam.tokenizer import Tokenizer
from wordseam.version import VERSION


def evaluate(
    tokenizer: Tokenizer,
    gold: Corpus,
    format: str | None = None,
    *,
    joiner: str = "",
    raw: Paths = (),
    encoding: str | None = None,
) -> Scores:
    """Rebuilds the gold text with its sentences run on, segments it, and compares."""
    corpus, files = gather(gold, Reading(format, joiner, raw, encoding))
    return scores_of(tokenizer, corpus, tokenizer(corpus.text), files)


def scores_of(
    tokenizer: Tokenizer, corpus: Document, predicted: Document, files: list[str]
) -> Scores:
    model = tokenizer.model
    seen = share_seen(model, corpus)
    signed = signature(
        corpus,
        files,
        model=f"{model.about.get('name', '')}@{model.digest}",
        newline=tokenizer.newline,
        corrections=str(sum(map(len, model.corrections.values())) or ""),
        seen_in_training=f"{seen:.0%}" if seen else "",
    )
    return replace(score(corpus, predicted), signature=signed)


def signature(corpus: Document, files: list[str], **settings: str) -> str:
    fields = {
        "wordseam": VERSION,
        **settings,
        "gold": ",".join(files),
        "tokens": str(len(corpus.spans)),
        "spacing": corpus.spacing,
        "metric": "conll18",
    }
    return "|".join(f"{name}:{value}" for name, value in fields.items() if value)
