"""Triggers under load, at random, in every kit, and across a kill."""

import random
import re

import pytest

from fuzz.triggers import EVENTS, LINES, STEPS
from owners import throwdown
from throwdown.engine import EXITS_BY_ROOM, Character, Room, Thing
from throwdown.features.building import export_rooms, import_rooms
from throwdown.features.rooms import could_take
from throwdown.features.triggers.model import MOST_TIMERS, Triggers
from throwdown.features.triggers.object_names import ObjectNames, built
from throwdown.features.triggers.props import MOST_PROPS, Prop
from throwdown.features.triggers.syntax import read_trigger, source_of
from throwdown.features.triggers.waits import TriggerWait
from throwdown.testing import Stage
from throwdown_server.folder import GameFolder


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path / "game") as stage:
        stage.join("Wizard")
        yield stage


def test_timers_stop_at_their_limit_and_when_the_room_empties(stage):
    for number in range(6):
        stage.type("Wizard", f"@create Clock {number}")
        for _ in range(100):
            stage.type("Wizard", f"@trigger clock {number}=every 10s: set n = n + 1")
    assert "100 triggers at most" in stage.ask("Wizard", "@trigger clock 0=every 10s: set n = 0")
    said = "".join(stage.ask("Wizard", f"drop clock {number}") for number in range(6))
    assert said.count("500 timers running, which is the limit") == 1
    assert len(stage.turn().all(TriggerWait)) == MOST_TIMERS
    stage.type("Wizard", "ring")
    stage.wait(11)
    assert not stage.turn().all(TriggerWait)


def test_one_event_does_only_so_much(stage):
    stage.type("Wizard", '@trigger here=on "spin": set n = n + 1')
    stage.type("Wizard", "@trigger here=on change n: " + "; ".join(["set n = n + 1"] * 30))
    assert "may set off 300 steps" in stage.ask("Wizard", "spin")


def test_props_are_limited_and_are_not_gear(stage):
    stage.join("Ada")
    sheet = stage.ask("Ada", "+sheet/json")
    stage.type("Wizard", '@trigger here=on "loot": give Blaster Pistol')
    for _ in range(MOST_PROPS + 5):
        stage.type("Ada", "loot")
    assert len(stage.turn().all(Prop)) == MOST_PROPS
    assert "cannot have triggers" in stage.ask(
        "Wizard", f"@trigger #{max(stage.turn().keys(Prop))}=on use: tell Hi"
    )
    assert stage.ask("Ada", "+sheet/json") == sheet
    stage.type("Wizard", "@nuke Ada=Ada")
    assert not stage.turn().all(Thing)


def test_nobody_flees_a_fight_by_an_exit_that_stops_them(stage):
    stage.join("Ada")
    for line in ("@trigger ring=on use: refuse Stuck.", "+fight Wizard vs Ada"):
        stage.type("Wizard", line)
    assert "cannot get out that way" in stage.ask("Wizard", "+flee ring")
    assert "Stuck" not in stage.ask("Wizard", "+flee")


def test_an_unquoted_text_in_a_condition_is_explained(stage):
    stage.type("Wizard", '@trigger here=on "poke" if weather == light rain: emit Wet.')
    assert "Put text in quotes" in stage.ask("Wizard", "poke")
    assert "light rain means nothing" in stage.ask("Wizard", "@trigger/trace here")


def test_only_an_exit_that_is_plainly_open_counts_as_a_way_in(stage):
    def could(way):
        turn = stage.host.game.turn(stage.now, stage.links["Wizard"].opened.connection)
        return could_take(turn, next(one for one in turn.where(EXITS_BY_ROOM, 1) if one.name == way))

    for line in ("@trigger ring=on use: take Pass", "@set lounge=dark", "@trigger practice=on use: tell Hi."):
        stage.type("Wizard", line)
    assert [could("Ring"), could("Lounge"), could("Practice")] == [False, False, True]


@pytest.mark.parametrize("seed", range(4))
def test_random_triggers_break_nothing(stage, seed):
    """`Stage` fails on any incident."""
    chance, written = random.Random(seed), 0
    stage.join("Ada")
    for line in ("@dig Cell=Hatch,Out", "@create Box", "drop box"):
        stage.type("Wizard", line)
    for _ in range(300):
        source = f"{chance.choice(EVENTS)}: {'; '.join(chance.choices(STEPS, k=chance.randint(1, 4)))}"
        if chance.random() < 0.2:
            cut = chance.randrange(len(source))
            source = source[:cut] + chance.choice(['"', ";", ":", "=", "", "/"]) + source[cut + 1 :]
        said = stage.ask("Wizard", f"@trigger {chance.choice(['here', 'hatch', 'box'])}={source}")
        written += said.startswith("Trigger ")
        stage.take("Ada")
        stage.type(chance.choice(["Wizard", "Ada"]), chance.choice(LINES))
        stage.wait(chance.choice([0, 0, 3]))
        assert not [
            line for line in stage.take("Ada") if re.match(r"<Rules #\d>($|:| [a{])|Ada says, \"x", line)
        ]
    turn = stage.turn()
    assert written > 20
    assert all(turn.find(Room, one.room) for one in turn.all(Character))
    for triggers in turn.all(Triggers):
        if (what := built(turn, triggers.id)) is None:
            continue
        names = ObjectNames(turn, what)
        for one in triggers.items:
            if all(built(turn, step.target) for step in one.steps if step.target):
                assert read_trigger(source_of(one, names), names, one.number, one.author) == one


@pytest.fixture
def rogue(stage):
    """Ada builds, and stands in her Den. Bo stands in a room that is not hers, and carries her lamp."""
    stage.join("Ada")
    stage.join("Bo")
    stage.type("Wizard", "@role Ada=builder")
    for line in ("@create Brass Lamp", "give Bo=lamp", "@dig/teleport Den"):
        stage.type("Ada", line)
    return f"#{max(stage.turn().keys(Thing))}"


def test_a_gift_takes_no_stray_word_for_a_choice(stage, rogue):
    said = stage.ask("Ada", f'@trigger {rogue}=on "hi" or "lamp" or "rub lamp": move actor to Den')
    assert '"hi" does not name Brass Lamp' in said and '"rub lamp" does not' not in said
    assert "Den" not in stage.ask("Bo", "hi") + stage.ask("Bo", "lamp")
    stage.type("Bo", "drop lamp")
    stage.type("Ada", f"@set {rogue}=dark")
    assert "Den" not in stage.ask("Bo", "rub lamp")
    stage.type("Bo", "get brass lamp")
    assert "=== Den" in stage.ask("Bo", "rub the lamp")
    assert "=== Den" in stage.ask("Bo", "hi")


def test_a_gift_moves_nobody_who_drops_it_or_blocks_its_author(stage, rogue):
    for event in ("drop", "use"):
        stage.type("Ada", f"@trigger {rogue}=on {event}: move actor to Den")
    assert "Den" not in stage.ask("Bo", "drop lamp")
    stage.type("Bo", "+block Ada")
    assert "Den" not in stage.ask("Bo", "get lamp")
    stage.type("Bo", "+unblock Ada")
    assert "=== Den" in stage.ask("Bo", "get lamp")


def test_a_gift_is_no_way_to_speak_in_other_peoples_rooms(stage, rogue):
    stage.type("Ada", f"@trigger {rogue}=on change n: emit It glows.")
    stage.type("Ada", f'@trigger {rogue}=on "rub lamp": set n = n + 1')
    stage.type("Ada", f'@trigger here=on "call": set {rogue}/n = random + 1000')
    stage.take("Bo")
    stage.type("Ada", "call")
    assert stage.take("Bo") == []
    assert "It glows." in stage.ask("Bo", "rub lamp")
    stage.type("Wizard", "@tel *Bo=Den")
    assert "It glows." in stage.ask("Bo", "call")


@pytest.mark.parametrize("step", ["give Cake", "take Coin"])
def test_a_trace_does_not_show_a_block(stage, rogue, step):
    stage.type("Ada", f'@trigger {rogue}=on "rub lamp": {step}')
    for line in ("rub lamp", "+block Ada", "rub lamp"):
        stage.type("Bo", line)
    before, after = re.findall("ago it (.*)", stage.ask("Ada", f"@trigger/trace {rogue}"))
    assert before == after


@pytest.mark.parametrize(
    ("text", "labelled"),
    [
        ('"I yield," says Wizard.', True),
        ('"I yield," Wizard says.', True),
        ('Softly, {name} whispers, "I did it."', True),
        ("(Wizard says hi.)", True),
        ('The barkeep says, "Wizard, your ale."', False),
        ("The barkeep asks {name} to leave.", False),
        ('"Coming up, {name}," says the barkeep.', False),
        ("He says a, " * 6, True),
    ],
)
def test_words_put_in_a_players_mouth_are_labelled(stage, text, labelled):
    stage.type("Wizard", f'@trigger here=on "poke": emit {text}')
    assert stage.ask("Wizard", "poke").startswith("[Arrivals Concourse (#1):]") == labelled


@pytest.mark.parametrize(
    ("steps", "hint"),
    [
        ("set mood = angry", 'For the word itself, write "angry".'),
        ("if weather == rain: emit Wet.", 'For the word itself, write "rain".'),
        ('if weather == "rian": emit Wet.', 'The weather is never "rian". This game has no weather.'),
        ("set a = 1; set b = a; set c = name", "set c on Arrivals Concourse (#1) to name."),
        ("wait 5s", "Write: after 5s. For a semicolon in a text, write \\;"),
    ],
)
def test_a_likely_slip_gets_a_hint(stage, steps, hint):
    assert stage.ask("Wizard", f'@trigger here=on "poke": {steps}').endswith(hint)


def test_an_export_and_an_import_raise_nobodys_powers(stage):
    stage.join("Ada")
    for line in ("@role Ada=builder", "@grant here=Ada"):
        stage.type("Wizard", line)
    stage.type("Ada", "@trigger here=on enter: unlock Ring; emit Hello.")
    edited = export_rooms(stage.turn()).replace("emit Hello.", "emit Goodbye.")
    stage.host.game.transact(stage.turn(), import_rooms, {"rooms.toml": edited})
    assert re.search(r"Trigger 1, by Ada: .*Goodbye", stage.ask("Wizard", "examine here"))


@pytest.mark.parametrize(
    ("kit", "lines", "wanted"),
    [
        ("d20", ["@tel The Sealed Door", "say mourner", "slab"], "The Reliquary"),
        ("d20", ["@tel The Sealed Door", "pull lever", "look"], "braziers burn"),
        ("d20", ["@tel The Taproom", "say Ale, please."], "Coming up, Wizard"),
        ("fudge", ["@tel The Lift", "search floor", "insert token"], "You now have Peppermint"),
        ("fudge", ["@tel The Lift", "press up", "look"], "The Crow's Nest (#"),
        ("fudge", ["@tel The Crow's Nest", "ledge"], "<Rules #1>"),
    ],
)
def test_the_kits_have_the_examples(tmp_path, kit, lines, wanted):
    GameFolder(tmp_path).copy_starter_world(kit)
    with Stage(tmp_path) as stage:
        stage.join("Wizard")
        for line in lines:
            said = stage.ask("Wizard", line)
            stage.wait(6)
        assert wanted in said


def test_a_map_joins_a_running_game_and_its_door_closes_after_a_kill(make_server, tmp_path):
    (file := tmp_path / "vault.toml").write_text(
        """
        [[room]]
        name = "Porch"
        exit = [{ name = "Door", to = "Infirmary", characters = [] }]
        triggers = ['on say "friend": unlock Door; emit It opens.; after 2s: lock Door; emit It shuts.']
        """
    )
    server = make_server().start()
    wizard = server.wizard()
    assert "1 new, 0 updated" in throwdown("import", server.folder, file)
    wizard.ask("@tel Porch", "Teleported.")
    wizard.ask("say friend", "It opens.")
    server.kill(gateway=False)
    wizard.expect("It shuts.")
    wizard.ask("door", "Door is locked.")
