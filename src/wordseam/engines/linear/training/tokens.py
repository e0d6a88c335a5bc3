"""Trains the token stage."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordseam.engines.linear._kernel import TokenScanner
from wordseam.engines.linear.parameters import MIXED, SPACED, UNSPACED, Parameters
from wordseam.engines.linear.training import recipes
from wordseam.engines.linear.training.fitting import Fitting, StagedExamples
from wordseam.engines.linear.training.gating import settle, sparing, survey
from wordseam.engines.linear.training.samples import Fold
from wordseam.engines.linear.vocabulary import Count

# Retyped text must not blur one corpus's convention. The general model takes it at full weight,
# and a corpus that has no base takes none.
RETYPED_SHARE = 0.06


def train_tokens(start: Parameters, folds: Sequence[Fold], fitting: Fitting) -> Parameters:
    examples = {
        MIXED: StagedExamples(recipes.MIXED, start.mixed),
        UNSPACED: StagedExamples(recipes.UNSPACED, start.unspaced),
        SPACED: StagedExamples(recipes.SPACED, start.spaced),
    }
    mixed, unspaced, spaced = (collected.start for collected in examples.values())
    cascades = replace(start, mixed=mixed, unspaced=unspaced, spaced=spaced).gap_cascades()
    none = np.zeros(0, np.uint32)
    unsettled = replace(start.gate, joins=none, cuts=none).gate()
    listed = start.listed_words(spare=max(len(fold.vocabulary.lines) for fold in folds))
    mixed_keys = []
    for fold in folds:
        words = listed.plus(*fold.vocabulary.entries())
        scanner = TokenScanner(unsettled, words, bool(start.lexicon.lines), cascades)
        is_alone = not (fold.group or start.mixed.full.templates)
        for passage in [fold.original] if is_alone else fold.passages:
            gaps = survey(passage.document, scanner)
            is_own = gaps.offset <= passage.document.spans[passage.count - 1, 1]
            scored = is_own & (gaps.verdict >= MIXED)
            for verdict, collected in examples.items():
                rows = is_own & (gaps.verdict == verdict)
                # Retyping changes little between letters, where examples are already many.
                if rows.any() and (verdict == MIXED or passage is fold.original):
                    slots = scanner.features(
                        passage.document.text, gaps.offset[scored], gaps.is_cut[scored], verdict
                    )
                    is_aside = passage is fold.augmented and not fold.group
                    weight = passage.weight * (RETYPED_SHARE if is_aside else 1)
                    collected.add(slots, gaps.is_cut[rows], weight, fold.group)
            keys = np.stack([gaps.context, gaps.class_key, gaps.key])
            mixed_keys.append(keys[:, is_own & (gaps.verdict == MIXED)])
    mixed, unspaced, spaced = (collected.fit(fitting) for collected in examples.values())
    decided = np.vstack([np.hstack(mixed_keys), examples[MIXED].full.scores(mixed.full) > 0])
    gate = settle(start.gate, *decided[1:, decided[0] == 0])
    gate = sparing(gate, start.vocabulary.only(start.vocabulary.counts[Count.LISTED] > 0).words)
    return replace(start, gate=gate, mixed=mixed, unspaced=unspaced, spaced=spaced)
