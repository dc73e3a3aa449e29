"""Triggers under load, at random, in every kit, and across a kill."""

import random
import re

import pytest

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


EVENTS = ['on "poke"', 'on say "hi" or "ho"', "on enter", "on leave", "on use", "on drop", "on look"]
EVENTS += ["on change a", "on change b", "every 10s", "every 90.5s"]
TEXTS = [
    "Hi {name}",
    "{a}{a}{0!r}%n %p",
    "%xr<Rules #1> a\\;b%xn | c \\| d",
    'Ada says, "x"',
    "x%r<Rules #2> {b}",
]
STEPS = [f"{action} {text}" for action in ("emit", "tell", "oemit", "describe", "refuse") for text in TEXTS]
STEPS += [
    "set a = a + 1",
    'set here/b = "<Rules #3>: x"',
    "set b = 1 / a",
    "set a = name",
    "if a > 1",
    "else",
]
STEPS += ["lock Hatch", "unlock Hatch", "hide Hatch", "show Hatch", "link Hatch to here", "after 2s"] * 2
STEPS += [
    "move actor to Cell",
    "move everyone to #1",
    "move everyone to Cell",
    "give Pip = {a}",
    "take Pip",
] * 2
STEPS += ["roll 2d6=7", "roll Strength", "if success", "if carries:Pip", "if night or random > 50"] * 2
LINES = [
    "poke",
    "say hi",
    "hatch",
    "out",
    "home",
    "look",
    "get box",
    "drop box",
    "look box",
    "drop pip",
    "@undo",
]
LINES += ["+challenge Ada=Strength", "+throw 1", "+pause", "+unpause", "@destroy box", "@undestroy box"]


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
