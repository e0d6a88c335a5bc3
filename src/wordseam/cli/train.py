"""`wordseam train`"""

from pathlib import Path
from typing import Any

import click

import wordseam
from wordseam.catalogue import GENERAL
from wordseam.cli.engine_options import engine_options, given_settings
from wordseam.cli.options import (
    INPUT,
    commercial_option,
    corpus_options,
    refuse_overwriting,
    scheduler_option,
)
from wordseam.cli.output import print_findings, print_scores, progress_bar
from wordseam.files import in_encoding, replacing
from wordseam.formats.wordlists import read_lexicon, read_terms


@click.command()
@click.argument("corpus", nargs=-1, required=True, type=INPUT)
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False), required=True, help="The model file."
)
@corpus_options
@click.option("--base", default=GENERAL, help="The model to start from, or `none`.")
@commercial_option
@click.option("--lexicon", type=INPUT, multiple=True, help="WORD [FREQUENCY [TAG]] on each line.")
@click.option("--abbreviations", type=INPUT, multiple=True, help="An abbreviation on each line.")
@click.option("--validate/--no-validate", default=True, help="Also score on held-out text.")
@click.option("--licence", default="", help="The corpus's licence, to keep in the model.")
@click.option("--credit", default="", help="The corpus's makers, to keep in the model.")
@click.option("--workers", type=click.IntRange(1), help="crf: processes for the search.")
@scheduler_option
@engine_options
def train(
    corpus: tuple[str, ...],
    output: str,
    base: str,
    lexicon: tuple[str, ...],
    abbreviations: tuple[str, ...],
    **settings: Any,
) -> None:
    """Learn a model from a tokenized CORPUS.

    The saved model is fitted on all of it. The scores come from separate fits on held-out text.

    \b
    Example:
      wordseam train corrected.conllu --base en -o my.wordseam
    """
    refuse_overwriting(
        output, [*corpus, base, *lexicon, *abbreviations, *settings["raw"], settings["elman_text"]]
    )
    encoding = settings["encoding"]
    # Opened first, so that a bad path is reported before the work and not after.
    with replacing(output) as stream, progress_bar("Training") as progress:
        model = wordseam.train(
            corpus,
            base=None if base.lower() == "none" else base,
            lexicon=[
                entry for path in lexicon for entry in read_lexicon(in_encoding(path, encoding))
            ],
            abbreviations=[
                term for path in abbreviations for term in read_terms(in_encoding(path, encoding))
            ],
            progress=progress,
            **given_settings(settings),
        ).model
        stream.write(model.to_bytes())
    about = model.about
    size = "{tokens:,} tokens in {sentences:,} sentences".format(**about["corpus"])
    click.echo(f"Trained on {size}; saved {click.format_filename(Path(output))}.")
    if "template" in model.parts:
        click.echo(f"Template: {model.parts['template']}")
    if "lexicon" in about:
        line = "The lexicon's {words:,} words cover {coverage:.1f}% of the words in the corpus."
        click.echo(line.format(**about["lexicon"]))
    if "scores" in about:
        unfair = ", without the base, which has seen this corpus" * about["scored_without_base"]
        click.echo(f"Scores on held-out text{unfair}:")
        print_scores(about["scores"])
        if about["spaces_suffice"]:
            click.echo(
                "Whitespace alone gives these tokens, so their score says nothing of the model."
            )
    print_findings(about["findings"])
