from pathlib import Path

import pytest

from throwdown.testing import run_transcript

ROOT = Path(__file__).parent / "transcripts"
TRANSCRIPTS = sorted(path for path in ROOT.rglob("*.txt") if path.parent.name != "given")


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_transcript(path):
    run_transcript(path)
