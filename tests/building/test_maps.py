"""The map goes out as TOML and comes back the same."""

import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from throwdown.engine import Problems, Room, parse_markup
from throwdown.engine.text import spans
from throwdown.features.building import export_rooms, import_rooms
from throwdown.features.building.to_markup import markup_of, typed_form
from throwdown.owner_files.world import STARTER_WORLD
from throwdown.testing import Stage


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path / "game") as stage:
        stage.join("Wizard")
        yield stage


def load(stage, text):
    return stage.host.game.transact(stage.turn(), import_rooms, {"rooms.toml": text})


def without_ids(text):
    return re.sub(r'(?m)^id = "\w+"\n', "", text)


def test_a_new_game_exports_the_starter_map(stage):
    starter = tomllib.loads(STARTER_WORLD.joinpath("rooms.toml").read_text("utf-8"))
    exported = tomllib.loads(without_ids(export_rooms(stage.turn())))
    for room in starter["room"] + exported["room"]:
        room["flags"] = sorted(room.get("flags", ()))
    assert exported == starter


def test_a_built_map_founds_or_joins_another_game_unchanged(stage, tmp_path):
    for line in (
        "@dig Corridor=North;n,South;s",
        "@dig Corridor=West,East",
        "@dig Corridor (2)",
        '@dig Łódź "Café" 東=Café',
        "@desc north=%b %xhr%xB100%%%xn %%r [only] C:\\new '''%r\"\"\"%r",
        "@lock north=gm, Blue",
        "@flag here=safe public",
        "@open %xrHatch%xn",
        "@set hatch=dark",
        "@osucc hatch=ducks.",
        "@create Lamp;light",
        "drop lamp",
        '@trigger lamp=on "rub lamp" if not lit: set here/lit = 1; show Hatch; link Hatch to Corridor (2)',
        "@detail a.b=[ansi(#ff8800,Orange)]",
    ):
        stage.type("Wizard", line)
    exported = export_rooms(stage.turn())
    first = tomllib.loads(exported)["room"][0]
    assert first["flags"] == ["safe", "public"]
    assert first["details"]["a.b"] == "%x<#ff8800>Orange%xn"
    assert (first["exit"][3]["role"], first["exit"][3]["clearance"]) == ("gm", "Blue")
    assert "[only] C:\\new" in first["exit"][3]["description"]
    assert [room["name"] for room in tomllib.loads(exported)["room"]][-4:] == [
        "Corridor",
        "Corridor (3)",
        "Corridor (2)",
        'Łódź "Café" 東',
    ]
    assert "0 new" in load(stage, exported)[0]
    assert export_rooms(stage.turn()) == exported
    with Stage(tmp_path / "joined", now=stage.now + 1) as joined:
        own = tomllib.loads(export_rooms(joined.turn()))["room"]
        assert ", 0 updated" in load(joined, exported.replace("\n", "\r\n"))[0]
        once = export_rooms(joined.turn())
        assert tomllib.loads(once)["room"][: len(own)] == own
        assert ": 0 new" in load(joined, exported)[0]
        assert export_rooms(joined.turn()) == once
    (tmp_path / "founded").mkdir()
    (stage.folder.world / "rooms.toml").write_text(exported, "utf-8")
    stage.folder.world.rename(tmp_path / "founded" / "world")
    with Stage(tmp_path / "founded") as founded:
        assert without_ids(export_rooms(founded.turn())) == without_ids(exported)


def test_any_lock_survives_an_export_and_an_import(stage):
    stage.join("Bo")
    for line in ("@create Salt and Iron", '@lock ring="Salt and Iron" and not gm', "give Bo=salt"):
        stage.type("Wizard", line)
    exported = export_rooms(stage.turn())
    assert 'thing:\\"Salt and Iron#' in exported
    load(stage, exported)
    assert export_rooms(stage.turn()) == exported
    assert stage.ask("Wizard", "ring") == "Ring is locked."
    assert "The Long Ring" in stage.ask("Bo", "ring")


def test_a_lock_whose_keyholder_is_gone_stays_shut(stage):
    stage.join("Bo")
    stage.type("Wizard", "@lock ring=Bo")
    load(stage, export_rooms(stage.turn()))
    assert "The Long Ring" in stage.ask("Bo", "ring")
    stage.type("Wizard", "@nuke Bo=Bo")
    load(stage, export_rooms(stage.turn()))
    assert stage.ask("Wizard", "ring") == "Ring is locked."


def test_an_undo_brings_back_no_lock_whose_clearance_is_gone(stage):
    stage.type("Wizard", "@lock ring=Yellow")
    stage.type("Wizard", "@unlock ring")
    for file in stage.folder.world.glob("*.toml"):
        file.write_text(file.read_text("utf-8").replace('"Yellow"', '"Lemon"'), "utf-8")
    stage.type("Wizard", "@reload")
    assert "That lock cannot come back" in stage.ask("Wizard", "@undo")


def test_a_scenes_temporary_room_is_no_part_of_the_map(stage):
    before = export_rooms(stage.turn())
    stage.type("Wizard", "+scene/temp")
    assert "leads from Arrivals" in stage.ask("Wizard", "@open Out=#1,Secret")
    assert export_rooms(stage.turn()) == before
    assert "cannot be the start" in stage.ask("Wizard", "@flag here=start")
    assert "A scene is running" in stage.ask("Wizard", "@destroy here")


def test_a_name_alone_replaces_no_room(stage):
    report = load(stage, '[[room]]\nname = "Arrivals Concourse"\nstart = true\ndescription = "Refitted."')
    assert "beside a room of the same name" in report[1]
    assert "Refitted" not in stage.ask("Wizard", "look")
    assert "start" in stage.turn().get(Room, 1).flags


def test_import_rewrites_rooms_in_place_and_leaves_the_rest(stage):
    text = """
        [[room]]
        name = "arrivals concourse"
        id = "ID"
        description = "Refitted."
        exit = [{ name = "Annex", to = "Annex" }]
        [[room]]
        name = "Annex"
        exit = [{ name = "Ward", to = "Infirmary" }]
    """
    report = load(stage, text.replace("ID", tomllib.loads(export_rooms(stage.turn()))["room"][0]["id"]))
    assert report[0] == "Imported 2 rooms: 1 new, 1 updated."
    assert "Ring (#" in report[1]
    seen = stage.ask("Wizard", "look")
    assert "(#1)" in seen
    assert seen.endswith("Refitted.\nObvious exits: Annex")
    assert "start" in stage.turn().get(Room, 1).flags
    stage.type("Wizard", "annex")
    assert "Twelve beds" in stage.ask("Wizard", "ward")


def test_every_mistake_is_named_and_nothing_changes(stage):
    before = export_rooms(stage.turn())
    text = """
        [[room]]
        name = "Annex"
        descripton = "Misspelt."
        flags = ["saef"]
        exit = [
            { name = "Door", to = "Anex" },
            { name = "Hatch", aliases = ["door"], to = "Annex", clearance = "Bleu" },
            { name = "Gate", aliases = ["i"], to = "Annex", role = "king", characters = ["Nobody"] },
        ]
        [[room]]
        name = "here"
    """
    with pytest.raises(Problems) as caught:
        load(stage, text)
    wanted = ["descripton", "saef", "king", "Anex", '"here"', '"door"', "inventory", "Bleu", "Nobody"]
    assert len(caught.value.lines) == len(wanted)
    for word, line in zip(wanted, caught.value.lines, strict=True):
        assert line.startswith('rooms.toml: room "')
        assert word in line
    assert export_rooms(stage.turn()) == before


def inked(text):
    return [(span.argument, letter) for span in spans(text) for letter in span.content]


PIECES = [
    "%",
    "%%",
    "%r",
    "%b",
    "%t",
    "%xr",
    "%xn",
    "%xh",
    "%x<#ff8800>",
    "[ansi(g,",
    "[",
    "ansi(",
    "[space(3)]",
    "\\,",
    "http://a/",
    "%C3",
    "%X<#102030>",
    ")]",
    "r",
    "x",
    " ",
]


@settings(derandomize=True, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_a_text_survives_being_written_as_markup_and_trimmed(typed):
    text = parse_markup(typed)
    for written in (markup_of(text), typed_form(text)):
        assert inked(parse_markup(written.strip(), description=True)) == inked(text)
