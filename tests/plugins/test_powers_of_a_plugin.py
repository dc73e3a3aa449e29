"""A plugin may replace commands, add a kind of message, and change any part of a sheet."""

import json

import pytest

from throwdown.engine import Message, Problems
from throwdown.testing import Stage

HEAD = """
import attrs
from throwdown.engine import Kind, Message, Nearby, Prose, command, playing
from throwdown.features.conflict import TOPIC, Move, System, conflict_for, declare
"""
SAY = """
@command("say <text>", needs=(playing,))
def say(turn, text: Prose):
    "Shout."
    turn.tell(text.upper())

def install(registry):
    registry.commands("Speech", say)
"""
RADIO = """
RADIO = Kind("radio")

@command("+radio <text>", needs=(playing,))
def radio(turn, text: Prose):
    "Broadcast."
    turn.send(Message(f"Radio: {text}", RADIO, turn.me), [one.id for one in turn.online()])

def install(registry):
    registry.commands("Speech", radio)
    registry.remove_commands("think")
"""
CURSE = """
class Curse(System):
    name = noun = "curse"

    def asks(self, conflict):
        return ()

    def resolve(self, reveal):
        (move,) = reveal.conflict.live
        reveal.say("A curse falls.")
        reveal.next_beat()
        reveal.say("It takes hold.")
        sheet = reveal.before[move.target]
        reveal.after[move.target] = attrs.evolve(sheet, traits=(), gear=(), clearance="Blue")
        reveal.change(move.target, "skill/Dodge/pips", -2)

@command("+curse <who>", needs=(playing,))
def curse(turn, who: Nearby):
    "Curse."
    declare(turn, conflict_for(turn, Curse(), [who]), Move(turn.me.id, who.id))

def install(registry):
    registry.offer(System, Curse())
    registry.commands(TOPIC, curse)
"""


@pytest.fixture
def game(tmp_path):
    stages = []

    def start(*plugins):
        (tmp_path / "plugins").mkdir()
        for number, plugin in enumerate(plugins):
            (tmp_path / "plugins" / f"plugin{number}.py").write_text(HEAD + plugin)
        stages.append(stage := Stage(tmp_path))
        for name in ("Wizard", "Ada", "Bo"):
            stage.join(name)
        return stage

    yield start
    for stage in stages:
        stage.host.store.close()


def test_a_plugins_command_replaces_a_built_in_one_and_takes_its_aliases(game):
    stage = game(SAY)
    assert (stage.ask("Ada", "say hi"), stage.ask("Ada", '"hi')) == ("HI", "HI")
    assert "Shout." in stage.ask("Ada", "help say")
    assert "Speak, in character" not in stage.ask("Ada", "help say")


def test_two_plugins_cannot_share_a_name(game):
    with pytest.raises(Problems, match=r"(?s)plugin1.py.*Two commands are called 'say'"):
        game(SAY, SAY)


def test_a_removed_command_is_gone(game):
    assert game(RADIO).ask("Ada", "think hard").startswith("Huh?")


def test_blocks_and_gags_apply_to_a_plugins_kind_of_message(game):
    stage = game(RADIO)
    stage.ask("Bo", "+block Ada")
    assert stage.ask("Ada", "+radio Mayday") == "Radio: Mayday"
    assert stage.take("Bo") == []
    stage.type("Wizard", "@gag Ada=1h/Noise.")
    assert "You are gagged" in stage.ask("Ada", "+radio Mayday")


def test_an_audience_of_records_in_place_of_ids_is_a_fault(game):
    turn = game(RADIO).turn()
    with pytest.raises(TypeError, match="Character"):
        turn.send(Message("Mayday"), turn.online())


def test_a_plugins_system_changes_any_part_of_a_sheet_and_a_gm_undoes_it(game):
    stage = game(CURSE)
    before = json.loads(stage.ask("Bo", "+sheet/json"))
    assert before["traits"] and before["gear"]
    stage.type("Ada", "+curse Bo")
    stage.restart()
    stage.wait(10)
    cursed = json.loads(stage.ask("Bo", "+sheet/json"))
    assert (cursed["traits"], cursed["gear"], cursed["clearance"]) == ([], [], "Blue")
    assert cursed["skills"]["Dodge"] != before["skills"]["Dodge"]
    assert "restores Bo" in stage.ask("Wizard", "+gm/undo 1")
    assert json.loads(stage.ask("Bo", "+sheet/json")) == before
