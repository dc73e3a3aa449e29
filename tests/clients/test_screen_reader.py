"""Every transcript again, and every command's help, as a screen reader hears them."""

import re
from pathlib import Path

import pytest

from throwdown.testing import Stage, transcript
from throwdown_server.wire import Negotiation

READER = Negotiation(name="any", mtts=1 + 4 + 64)
TRANSCRIPTS = Path(__file__).parent.parent / "transcripts"
ART = re.compile(r"\x1b|[-=_*#~+|]{4}|[─-▟]")  # colour, a rule or a bar, box drawing


class Listening(Stage):
    def __init__(self, *arguments):
        self.typed = ""
        super().__init__(*arguments)

    def open(self, label, client=None, address="127.0.0.1"):
        super().open(label, READER, address)

    def type(self, label, line):
        self.typed += line
        super().type(label, line)

    def take(self, label):
        lines = super().take(label)
        if "colo" not in self.typed:  # one who asks for colour gets it
            assert not [line for line in lines if (art := ART.search(line)) and art[0] not in self.typed]
        return lines


@pytest.mark.parametrize(
    "path", sorted(TRANSCRIPTS.glob("*/*.txt")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_a_transcript_has_no_art(path, monkeypatch):
    monkeypatch.setattr(transcript, "Stage", Listening)
    monkeypatch.setattr(transcript, "_as_expected", lambda *_: True)
    transcript._run(path.read_text("utf-8"), path)


def test_the_help_has_no_art(tmp_path):
    with Stage(tmp_path) as stage:
        stage.join("Wizard", READER)
        topics = stage.turn().state.registry.command_table.topics
        names = ["", "newbie", *topics, *(command.name for topic in topics.values() for command in topic)]
        said = "\n".join(stage.ask("Wizard", f"help {name}") for name in names)
    assert "@screenreader" in said
    assert not [line for line in said.split("\n") if ART.search(line)]
