"""The features of each scorer, as templates over the kernel's atoms.

A model stores its own templates, so a change here leaves saved models as they were.
"""

from dataclasses import replace

from wordseam.engines.linear.parameters import Parameters
from wordseam.engines.linear.training.fitting import Recipe, StagedRecipe

WINDOW = ("-3", "-2", "-1", "+1", "+2", "+3")


def templates(listing: str, *choices: str) -> list[str]:
    """Splits a comma-separated listing, once for each choice of what `*` stands for."""
    listings = [listing.replace("*", choice) for choice in choices] or [listing]
    return [" ".join(each.split()) for text in listings for each in text.split(",") if each.strip()]


def ngrams(atom: str, *sizes: int) -> list[str]:
    return [
        " ".join(atom.replace("*", place) for place in WINDOW[start : start + size])
        for size in sizes
        for start in range(len(WINDOW) - size + 1)
    ]


LEXICON_MATCHES = templates(
    """
    *.end, *.start, *.span, *.end *.start *.span, *.end_sizes *.start_sizes, *.span_sizes,
    *.end *.end_rank *.end_tag, *.start *.start_rank *.start_tag, *.span *.span_rank *.span_tag,
    *.end_rank *.start_rank *.span_rank, *.end_tag *.start_tag *.span_tag,
    *.end_sizes *.start_sizes *.span_sizes,
    *.end char-1, *.start char+1, *.end char+1, *.start char-1, *.span char-1, *.span char+1,
    *.end *.start class-1 class+1, *.span class-1 class+1,
    *.path, *.path_sizes, *.path char-1, *.path char+1,
    *.end1 *.start1, *.end2 *.start1, *.end1 *.start2, *.end1 listed.span, *.start1 listed.span,
    *.span cut1, *.start cut1, *.end_sizes since_cut,
    """,
    "listed",
    "seen",
) + templates(
    """
    listed.span seen.span, listed.end seen.end, listed.start seen.start,
    listed.path_sizes seen.path_sizes, listed.path seen.path cut1,
    listed.span_tag listed.span char+1,
    listed.span_tag listed.span char-1, listed.end_tag char+1, listed.start_tag char-1,
    listed.span seen.end seen.start seen.span, seen.span listed.end listed.start, since_cut,
    """
)

UNITS = templates(
    """
    *.text1, *.text2, *.text3, *.shape2, *.shape3, *.chunk, *.chunk_shape,
    """,
    "left",
    "right",
) + templates(
    """
    left.text1 right.text1, left.text2 right.text1, left.text1 right.text2,
    left.text2 right.text2, left.text3 right.text1, left.text1 right.text3,
    left.shape1 right.shape1, left.shape2 right.shape1, left.shape1 right.shape2,
    left.shape2 right.shape2, left.shape3 right.shape1, left.shape1 right.shape3,
    left.shape3 right.shape3, left.chunk right.chunk, left.chunk_shape right.chunk_shape,
    left.text1 right.shape3, left.shape2 right.text2, left.text2 right.shape2,
    left.size left.vowel left.shape1 right.text1, left.size left.shape1 right.shape3,
    """
)

FULL_MIXED = Recipe(
    [
        *ngrams("char*", 1, 2, 3),
        *ngrams("class*", 1, 2, 3, 4),
        *UNITS,
        *templates(
            """
            scripts char-1, scripts char+1,
            bias, scripts, address, styles char-1, styles char+1, styles class-1 class+1,
            seen.span seen.span_tag class-1 class+1, seen.span_rank seen.end_rank class+1,
            seen.start_rank seen.span_rank class-1, seen.end_rank left.size class+1 class+2,
            cut1 char-1, cut1 char-1 class-2 class+1, cut1 left.shape2 right.shape2,
            seen.span seen.end seen.start, seen.span_rank seen.end_rank seen.start_rank,
            seen.end_rank seen.start_rank class-1 class+1, seen.span_rank class-1 class+1,
            left.size right.size left.shape2 right.shape2, left.vowel left.shape1 right.shape2,
            """
        ),
    ],
    bits=19,
    cost=0.03,
)

FULL_UNSPACED = Recipe(
    [
        *ngrams("char*", 1, 2, 3),
        *ngrams("class*", 2, 4),
        *LEXICON_MATCHES,
        *templates("*.end_word, *.start_word, *.span_word", "listed", "seen"),
        *templates(
            """
            bias, script-1 script+1, repeats, char-2 char+1, char-1 char+2,
            cut1 char-1, cut1 char+1, cut1 char+2, cut1 char-1 char+1, cut1 char+1 char+2,
            seen.end2 char+1, seen.start2 char-1, seen.end1 char+1, seen.start1 char-1,
            seen.path_sizes char-1, seen.path_sizes char+1, seen.path char-2 char-1,
            seen.path char+1 char+2, listed.path char-2 char-1, listed.path char+1 char+2,
            listed.span_sizes char+1 char+2, listed.span_sizes char-2 char-1,
            cut1 char-2 char-1, cut2 char-1, cut2 char+1, since_cut class-1 class+1,
            """
        ),
    ],
    bits=21,
    cost=0.0175,
    negligible=(4, 1),
)

FULL_SPACED = Recipe(
    [
        "bias",
        *ngrams("class*", 2, 4),
        *UNITS,
        *(template for template in LEXICON_MATCHES if "char" not in template),
        *templates(
            "*.text1 listed.path, *.text1 listed.span, *.unit3, *.unit3 listed.path, cut1 *.text1",
            "left",
            "right",
        ),
        *templates(
            """
            left.text1 listed.end, right.text1 listed.start, left.unit3 left.text1,
            cut1 left.shape3 right.shape3,
            """
        ),
    ],
    bits=19,
    cost=0.04,
)

FULL_EDGES = Recipe(
    [
        *ngrams("*.word", 1, 2),
        *ngrams("*.shape", 1, 2, 3),
        *templates("*.suffix1, *.suffix2, *.suffix3, *.prefix2, *.prefix4", "-2", "-1", "+1", "+2"),
        *templates("*.opens, *.closes", *WINDOW),
        *templates(
            """
            bias, stop, gap -1.head +1.head, style gap -1.head +1.head,
            marks_before gap, marks_after gap, marks_before marks_after gap,
            marks_before marks_after gap next.head, marks_before gap last.shape next.shape,
            marks_before last.word, marks_before next.word, stop gap next.head,
            stop last.size last.shape, stop last.size last.shape next.head, stop last.suffix2,
            last.abbreviates stop, last.abbreviates stop next.head, last.closes stop,
            last.listed stop, last.count stop last.size, last.capital stop last.head,
            next.opens stop next.head, next.capital stop next.head, next.count stop next.head,
            next.capital next.head last.shape stop, last.closes next.opens stop,
            last2.shape last.shape stop, stop next.shape next2.shape, last2.word last.shape stop,
            since_stop stop, since_stop since_kind stop, since_stop since_kind stop next.head,
            until_stop stop, until_stop until_kind stop, since_stop until_stop stop,
            opening_shape stop next.head,
            opening_word stop, opening_shape since_stop last.shape stop, capitals stop next.head,
            quotes stop -1.head +1.head, brackets stop, brackets closers_ahead stop,
            -1.suffix2 +1.suffix2, -1.suffix2 +1.word, -1.word +1.suffix2,
            break, break stop, break stop next.head, break -1.head +1.head, break next.head,
            line stop next.head, line_fit stop next.head, line_before line_after stop,
            line_fit break_before stop, break_before break_after stop, break_before stop next.head,
            break next.capital next.head, break last.closes, break next.opens,
            opens_line stop last.shape last.size, opens_line stop, break +1.head +1.gap,
            break +1.shape +1.size +2.shape, break +1.shape +2.shape +3.head,
            """
        ),
    ],
    bits=20,
    cost=0.014,
)

QUICK_MIXED = Recipe(
    templates(
        """
        class-2 class-1 class+1 class+2, char-2 char-1 char+1 char+2, cut1 styles class-1 class+1,
        before char-1 char+1, after class-1 class+1, before_form after_form class-1 class+1,
        before_size before_form char-1 char+1, marked_known class-1 class+1 class+2,
        """
    ),
    bits=15,
    cost=0.15,
)

QUICK_UNSPACED = Recipe(
    templates(
        """
        char-1 char+1, char-1 listed.path seen.path, char+1 listed.path seen.path,
        char-2 char-1 listed.path, char+1 char+2 listed.path, class-2 class-1 class+1 class+2,
        seen.path_sizes listed.path_sizes, seen.span listed.span_word, seen.end listed.end_word,
        seen.start listed.start_word,
        """
    ),
    bits=17,
    cost=0.05,
)

QUICK_EDGES = Recipe(
    templates(
        """
        stop, break stop, marks_before marks_after gap next.head, marks_before last.word,
        marks_before next.word, marks_before last.form last.size next.form,
        last.abbreviates last.listed stop next.head, stop last.count last.closes,
        next.opens next.capital stop next.head, break stop next.head,
        beyond_last beyond_next stop next.head,
        """
    ),
    bits=16,
    cost=0.02,
)

MIXED = StagedRecipe(FULL_MIXED, QUICK_MIXED, unsure=(-0.95, 0.95), hasty=(-0.5, 0.5))
UNSPACED = StagedRecipe(FULL_UNSPACED, QUICK_UNSPACED, unsure=(-0.7, 0.7), hasty=(-0.6, 0.6))
SPACED = StagedRecipe(FULL_SPACED)
EDGES = StagedRecipe(FULL_EDGES, QUICK_EDGES, unsure=(-1, 0.9), hasty=(-0.9, 0.7))

READINGS = Recipe(
    [
        *templates(
            "reading, reading case, reading -2.word, reading +2.word, reading -1.word +1.word"
        ),
        *templates(
            """
            reading *.word, reading *.prefix1, reading *.prefix3, reading *.suffix1,
            reading *.suffix2, reading *.suffix3, reading *.case,
            split *.word, split *.prefix1, split *.suffix2,
            """,
            "-1",
            "+1",
        ),
    ],
    bits=16,
    cost=0.05,
)

AFFIXES = Recipe(
    templates(
        """
        side, affix, affix previous, affix case, side case, affix stem, side stem, affix size,
        side size, affix stem_rating, side stem_rating whole_rating, side stem_rating size,
        affix stem_rating whole_rating,
        affix near1, affix near2, affix near3, affix near4, affix far1, affix far2, affix far3,
        side near2, side near3, side near4, affix near1 size, affix near2 size, affix size far2,
        affix near1 far2, affix previous near1,
        side inner inner_rest, side inner inner_rating, affix inner,
        side outer outer_rating, affix outer_rest,
        affix far4, affix near3 size, side near2 size, side far2 size, affix stem_rating size,
        affix inner_rest, affix inner inner_rating, affix outer outer_rating, side previous,
        affix near2 far1, affix near2 far2,
        """
    ),
    bits=18,
    cost=0.05,
    negligible=(4, 1),
)

SPACING = Recipe(
    templates(
        """
        -1.word, +1.word, -1.word +1.word, -1.word +1.head, -1.tail +1.word, -1.tail +1.head,
        -1.suffix1, +1.first, -1.suffix1 +1.first, -1.suffix2 +1.head, -1.tail +1.prefix2,
        -1.script +1.script, -1.shape +1.shape, -1.script +1.first, -1.suffix1 +1.script,
        -2.word -1.word, +1.word +2.word, -1.word +1.word +2.word, -2.word -1.word +1.word,
        -2.shape -1.word +1.shape, -1.shape +1.word +2.shape, -2.tail -1.word, +1.word +2.head,
        -1.word +1.head +2.head, -2.tail -1.tail +1.word, -3.tail -2.tail -1.word +1.head,
        -1.tail +1.word +2.head +3.head, -1.size -1.tail +1.word, -1.word +1.size +1.head,
        -2.size -1.word +1.size, -1.size +1.word +2.size, -1.suffix1 +1.word +2.size,
        -1.turn -1.first -1.head, +1.turn +1.first +1.head, -1.turn -1.head +1.head,
        +1.turn +1.head -1.tail, -1.turn -1.head -2.tail, +1.turn +1.head +2.head,
        -1.turn -1.shape, +1.turn +1.shape,
        """
    ),
    bits=18,
    cost=0.02,
    negligible=(16, 4, 2),
)


def hastened(parameters: Parameters) -> Parameters:
    return replace(
        parameters,
        mixed=MIXED.hastened(parameters.mixed),
        unspaced=UNSPACED.hastened(parameters.unspaced),
        edges=EDGES.hastened(parameters.edges),
    )
