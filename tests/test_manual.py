import re
from pathlib import Path

import pytest

from throwdown.testing import play

ROOT = Path(__file__).parent.parent
EXAMPLES = [
    pytest.param(page, example, id=f"{page.name}-{number}")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for number, example in enumerate(re.findall(r"```transcript\n(.*?)```", page.read_text("utf-8"), re.S), 1)
]


@pytest.mark.parametrize(("page", "example"), EXAMPLES)
def test_example_plays_as_printed(page, example):
    play(example, ROOT / "tests" / "transcripts" / page.name)
