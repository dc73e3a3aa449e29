import re
from pathlib import Path

import pytest

import api_reference
from throwdown import features
from throwdown.engine import Registry
from throwdown.features.help.reference import reference
from throwdown.testing import play

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = [
    pytest.param(page, example, id=f"{page.name}-{number}")
    for page in PAGES
    for number, example in enumerate(re.findall(r"```transcript\n(.*?)```", page.read_text("utf-8"), re.S), 1)
]


@pytest.mark.parametrize(("page", "example"), EXAMPLES)
def test_example_plays_as_printed(page, example):
    play(example, ROOT / "tests" / "transcripts" / page.name)


def test_the_command_reference_is_the_games_own_help():
    features.install(registry := Registry())
    assert (ROOT / "docs" / "commands.md").read_text("utf-8") == reference(registry), "run scripts/reference"


def test_the_api_reference_is_made_from_the_code():
    printed = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert printed.strip() == api_reference.reference().strip(), "run scripts/reference"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)(`+).+?\1", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
