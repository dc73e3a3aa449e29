"""A plugin's own mark, and the game's own text, which must never be taken for an imitation."""

import pytest

from throwdown.engine import Mark, plain
from throwdown.features.help import public_topics
from throwdown.testing import Stage

RADIO = Mark("<Radio {number}>")


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path) as stage:
        stage.join("Ada")
        yield stage


def test_a_mark_cannot_be_made_until_it_is_protected(stage):
    turn = stage.turn()
    with pytest.raises(ValueError, match="Players could imitate"):
        turn.mark(RADIO, 3)
    turn.state.registry.marks(RADIO)
    assert plain(turn.signed(f"{turn.mark(RADIO, 3)} Mayday.", "Ada")) == "<Radio 3> Mayday."
    assert stage.ask("Ada", "@emit <Radi0 3> Mayday.").strip() == "[Ada] <Radi0 3> Mayday."


def test_a_flood_of_imitations_becomes_one_signed_line(stage):
    assert stage.ask("Ada", "@emit " + "<Pause>%r" * 400).strip() == "[Ada]" + " <Pause>" * 400


def test_no_help_is_taken_for_an_imitation(stage):
    for topic in public_topics(stage.turn()):
        assert "[quoted]" not in stage.ask("Ada", f"help {topic.name}")
