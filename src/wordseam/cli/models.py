"""`wordseam models`"""

from typing import Any

import click

from wordseam.catalogue import list_models
from wordseam.cli.options import catalogue_option, commercial_option, json_option
from wordseam.cli.output import print_json, print_table

# With more models than this, their credits would bury the table.
MOST_CREDITS = 12


@click.command()
@click.argument("query", default="")
@commercial_option
@catalogue_option
@json_option
def models(query: str, commercial: bool, catalogue: str | None, as_json: bool) -> None:
    """List the models of a language, or those whose name holds QUERY, or all.

    \b
    Example:
      wordseam models portuguese
    """
    entries = list_models(query, commercial=commercial, catalogue=catalogue)
    if as_json:
        print_json(entries)
        return
    header = (
        "Name",
        "Language",
        "Default",
        "Trained on",
        "Tokens",
        "Sentences",
        "Words",
        "Licence",
    )
    print_table(header, [row(entry, commercial) for entry in entries], numeric=range(3, 7))
    click.echo("\nScores are F1 on the test file; * cross-validated, ~ on rebuilt spacing.")
    if len(entries) > MOST_CREDITS:
        click.echo("Name a language to see who made its data, or add --json.")
        return
    for entry in entries:
        credits = entry["credit"].splitlines()
        more = [f"and {len(credits) - 5} more: see --json"] * (len(credits) > 6)
        click.echo(f"\n{entry['name']}:")
        click.echo("\n".join(f"  {line}" for line in (credits[:5] + more if more else credits)))


def row(entry: dict[str, Any], commercial: bool) -> list[str]:
    mark = "*" * entry["cross_validated"] + "~" * entry["spacing_rebuilt"]
    scores = [f"{mark}{f1:.2f}" for f1 in (entry["scores"] or {}).values()] or [""] * 3
    languages = entry["commercial_default_for" if commercial else "default_for"]
    default = " ".join(languages) if len(languages) < 3 else f"for {len(languages)}"
    size = f"{entry['training_tokens']:,}"
    return [entry["name"], entry["language"], default, size, *scores, entry["licence"]]
