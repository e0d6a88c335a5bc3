"""Trains the token stage."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordseam.engines.linear.parameters import MIXED, SPACED, UNSPACED, Parameters
from wordseam.engines.linear.training import recipes
from wordseam.engines.linear.training.fitting import Examples
from wordseam.engines.linear.training.gating import scanner_for, settle, sparing, survey
from wordseam.engines.linear.training.samples import Fold
from wordseam.engines.linear.vocabulary import Count

# Retyped text must not blur one corpus's convention. The general model takes it at full weight,
# and a corpus that has no base takes none.
RETYPED_SHARE = 0.06


def train_tokens(start: Parameters, folds: Sequence[Fold], seed: int) -> Parameters:
    examples = {
        MIXED: Examples(recipes.MIXED, start.mixed),
        UNSPACED: Examples(recipes.UNSPACED, start.unspaced),
        SPACED: Examples(recipes.SPACED, start.spaced),
    }
    none = np.zeros(0, np.uint32)
    unsettled = replace(start.gate, joins=none, cuts=none)
    listed = start.lexicon.table()
    mixed_keys = []
    for fold in folds:
        scanner = scanner_for(unsettled, start.seen_words(fold.vocabulary), listed)
        is_alone = not (fold.group or start.mixed.templates)
        for passage in [fold.original] if is_alone else fold.passages:
            gaps = survey(passage.document, scanner)
            is_own = gaps.offset <= passage.document.spans[passage.count - 1, 1]
            for verdict, collected in examples.items():
                rows = is_own & (gaps.verdict == verdict)
                # Retyping changes little between letters, where examples are already many.
                if rows.any() and (verdict == MIXED or passage is fold.original):
                    is_cut = gaps.is_cut[rows]
                    atoms = scanner.atoms(passage.document.text, gaps.offset[rows], is_cut)
                    is_aside = passage is fold.augmented and not fold.group
                    weight = passage.weight * (RETYPED_SHARE if is_aside else 1)
                    collected.add(atoms, is_cut, weight, fold.group)
            keys = np.stack([gaps.context, gaps.class_key, gaps.key])
            mixed_keys.append(keys[:, is_own & (gaps.verdict == MIXED)])
    mixed, unspaced, spaced = (collected.fit(seed) for collected in examples.values())
    decided = np.vstack([np.hstack(mixed_keys), examples[MIXED].scores(mixed) > 0])
    gate = settle(start.gate, *decided[1:, decided[0] == 0])
    gate = sparing(gate, start.vocabulary.only(start.vocabulary.counts[Count.LISTED] > 0).words)
    return replace(start, gate=gate, mixed=mixed, unspaced=unspaced, spaced=spaced)
