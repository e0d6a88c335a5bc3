import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
HEAVY = "pipelines.md"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if ">>>" in p.read_text("utf-8") and p.name != HEAVY],
    ids=lambda page: page.name,
)
def test_examples_run(page):
    assert not doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed


def test_the_readmes_first_command_prints_what_it_shows(command):
    readme = (ROOT / "README.md").read_text("utf-8")
    text, options, shown = re.search(
        r'echo "(.*)" \| wordseam (.*)\n```\n\n```\n([^`]*)', readme
    ).groups()
    assert command(*options.split(), given=text) == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
