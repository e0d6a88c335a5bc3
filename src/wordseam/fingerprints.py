"""Remembers a sample of a model's training sentences, so that no score on them passes unmarked."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from wordseam.document import Document
from wordseam.model import Model

PREFIX = "fingerprints."
SHORTEST_BYTES = 30
SAMPLED = 4
NOTABLE_SHARE = 0.02


def fingerprints(corpus: Document) -> NDArray[np.uint32]:
    """Hashes of a quarter of the longer sentences, chosen by their content."""
    texts = ("".join(sentence.split()).encode(errors="replace") for sentence in corpus.sentences)
    hashes = np.array(
        [zlib.crc32(text) for text in texts if len(text) >= SHORTEST_BYTES], np.uint32
    )
    return np.unique(hashes[hashes % SAMPLED == 0])


def remembering(model: Model, corpora: Sequence[Document], base: Model | None) -> Model:
    parts = {k: base.parts[k] for k in base.parts if k.startswith(PREFIX)} if base else {}
    parts[f"{PREFIX}{len(parts)}"] = np.unique(np.concatenate([*map(fingerprints, corpora)]))
    return replace(model, parts={**model.parts, **parts})


def share_seen(model: Model, corpus: Document) -> float:
    """The share of the corpus's sentences that the model or its base was trained on, if notable."""
    known = [model.parts[name] for name in model.parts if name.startswith(PREFIX)]
    sample = fingerprints(corpus)
    share = float(np.isin(sample, np.concatenate(known)).mean()) if known and len(sample) else 0
    return share if share >= NOTABLE_SHARE else 0
