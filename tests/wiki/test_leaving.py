"""Exporting and erasing."""

import re
from zipfile import ZipFile

import pytest

from throwdown.testing import Browser, Stage
from throwdown.testing.stage import PASSWORD
from throwdown_server.backups.create import take
from throwdown_server.cli.export_import import export_player

# Each of Ada's texts has a word that starts with zq. Those that an admin can read anyway start with zqopen.
STORY = """
Ada +wiki/set Shared=Here is what I know of zqopenwiki and the rest.
Bo  +wiki/add Shared=Bo keeps this paragraph.
Ada +wiki/set zqopentitle=Mine alone.
Ada +note Plan=zqnote
Ada +bg zqopenbackground
Ada +lfrp zqopenhook
Ada @desc me=zqopendescription
Ada @doing zqopendoing
Ada +finger/set Hooks=zqopenfield
Ada +limits/set zqopenlimits
Ada @mail Bo=zqsubject/zqmail
Bo  @mail Ada=Hello/Bo keeps this mail.
Ada page Bo=zqpage
Ada +public zqopenchannel
Ada +bbpost 2/zqopenheading=zqopenpost
Bo  +bbpost 2/Later=Bo keeps this post.
Ada +request zqopenask=zqopenrequest
Ada +request Other=zqopenclosed
Ada +myjob/close 2
Ada +group/create Crew
Ada +group/describe Crew=zqopengroup
Ada +group/invite Crew=Bo
Bo  +group/join Crew
Ada Practice
Bo  Practice
Ada +scene/start zqscene
Ada :says zqpose.
Ada +narrate zqnarration
Ada +scene/summary zqsummary
Ada +ooc-agree Bo=zqdeal
Bo  :keeps this pose.
Ada +roll 2d6 # zqreason
Ada +challenge Bo=Melee/zqchallenge
Ada +throw rock
Bo  +throw paper
Ada +attack Bo/zqstakes
Bo  +defend
Ada +test Bo=odd/zqpending
Ada +event/add zqopenparty=2031-05-09 20:00/zqopeninvitation
Ada +event/add zqopenpicnic=2031-05-10 20:00/zqopenbasket
Ada +event/cancel 2
Ada @away zqopenaway
Ada +shortdesc zqopenglance
Ada +outfit/set zqlabel=zqopenworn
Ada +outfit/set zqhanger=zqunworn
Ada +wear zqlabel
Ada +scene/post zqletters
Ada +scene/invite 2=Bo
Bo  +scene/in 2=:waits for a turn.
Ada +scene/in 2=+scene/place zqplace
Ada +scene/in 2=+scene/desc zqscenery
Bo  +event/join 1
Ada +alts/create Eve
"""
UNEXPORTED = [
    "&secret me=zxattribute",
    "whisper Bo=zxwhisper",
    "ooc zxooc",
    "@mail Bo=zxdraft",
    "zxtypo is no command",
]
WORDS = set(re.findall(r"zq\w+", STORY))


@pytest.fixture
def played(stage):
    for name, line in (one.split(None, 1) for one in STORY.strip().splitlines()):
        stage.type(name, line)
        stage.wait(20)
    for line in UNEXPORTED:
        stage.type("Ada", line)
    stage.join("Eve", verb="connect")
    stage.type("Eve", "page Bo=zqalt")
    return stage


def words_in(text):
    return set(re.findall(r"z[qx](?:open)?[a-z]{3,}", text))


def on_disk(stage):
    files = (file for file in stage.folder.database_files if file.exists())
    return b"".join(file.read_bytes() for file in files).decode("latin-1")


def exported(stage, name, line):
    text = ""
    while line:
        part, _, line = stage.ask(name, line).partition("Next: ")
        text += part
    return text


def test_an_export_has_all_of_ones_own_words_and_nobody_elses(played, tmp_path):
    export_player(played.folder, "Ada", tmp_path / "ada.txt")
    download = Browser(played).log_in("Ada").get("/account/export.txt").html
    for text in (exported(played, "Ada", "+export"), download, (tmp_path / "ada.txt").read_text()):
        assert words_in(text) == WORDS | {"zqalt"}
        assert "keeps this" not in text
    by_admin = exported(played, "Wizard", "@export Ada")
    assert words_in(by_admin) == {word for word in WORDS if "open" in word}
    assert "Eve" not in by_admin.replace("Events", "")
    assert "zqopenhook" in Browser(played).log_in("Bo").get("/").text
    assert "not a place" in played.ask("Ada", "+export 12")


def test_a_long_export_comes_in_parts_with_nothing_lost_or_repeated(stage):
    stage.type("Ada", "+scene/start")
    for number in range(700):
        stage.type("Ada", f":has n{number}n " + "word " * (2000 if number % 50 == 0 else 1))
    assert "Next: " in stage.ask("Ada", "+export")
    assert re.findall(r"n(\d+)n", exported(stage, "Ada", "+export")) == list(map(str, range(700)))
    assert "n699n" not in Browser(stage).log_in("Ada").get("/account/export.txt").html  # the gateway asks on


@pytest.mark.parametrize("route", ["typed", "form", "admin"])
def test_erased_words_are_in_neither_the_database_nor_a_later_backup(played, route):
    played.type("Eve", f"+alts/delete Eve={PASSWORD}")
    played.ask("Bo", "+search zqopenwiki")
    assert words_in(on_disk(played)) >= WORDS
    if route == "form":
        browser = Browser(played).log_in("Ada")
        page = browser.submit(browser.get("/account").form("+erase"), name="Ada", password=PASSWORD)
        assert page.status == 200
    else:
        played.type(
            *{"typed": ("Ada", f"+erase Ada={PASSWORD}"), "admin": ("Wizard", f"@erase Ada={PASSWORD}")}[
                route
            ]
        )
    played.restart()
    played.wait(10)
    assert words_in(on_disk(played)) & {*WORDS, *words_in(" ".join(UNEXPORTED)), "zqalt"} == set()
    with ZipFile(take(played.folder, "manual").path) as backup:
        assert not words_in(backup.read(played.folder.database.name).decode("latin-1")) & WORDS
    for line in ("+wiki Shared", "@mail/review 1", "+bbread 2/2", "+scene/log 1"):
        assert "keeps this" in played.ask("Bo", line)
    assert "Erased by its author" in played.ask("Bo", "@mail 1")
    assert "no character" in played.ask("Bo", "+finger Ada")


def test_an_own_room_is_erased_and_what_a_builder_made_stays(tmp_path):
    with Stage(tmp_path, ["community.own_rooms=1", "conflicts.first_day_hours=0"]) as stage:
        for name in ("Ada", "Wizard"):
            stage.join(name)
        for line in ("@flag here=residential", "@role Ada=builder"):
            stage.type("Wizard", line)
        for line in (
            "@create Bell",
            "&note Bell=zxattribute",
            "@trigger Bell=on look: describe zxtrigger",
            "drop Bell",
        ):
            stage.type("Ada", line)
        stage.type("Wizard", "@role Ada=player")
        for line in ("+room/create zqattic", "+room/desc zqbeams"):
            stage.type("Ada", line)
        assert words_in(exported(stage, "Ada", "+export")) == {"zqattic", "zqbeams"}
        stage.type("Ada", f"+erase Ada={PASSWORD}")
        stage.wait(10)
        assert words_in(on_disk(stage)) & {"zqattic", "zqbeams", "zxattribute", "zxtrigger"} == {
            "zxattribute",
            "zxtrigger",
        }


def test_erasing_takes_a_whole_name_a_password_and_the_rank(stage):
    for name, line, answer in [
        ("Ada", "+erase", "If you are sure"),
        ("Ada", f"+erase Bo={PASSWORD}", "give your whole name"),
        ("Ada", "+erase Ada=wrong", "not your password"),
        ("Wizard", f"+erase Wizard={PASSWORD}", "must be taken away"),
        ("Wizard", f"@erase Ad={PASSWORD}", "whole name"),
        ("Wizard", "@erase Ada=wrong", "not your password"),
        ("Wizard", f"@erase Wizard={PASSWORD}", "yourself"),
        ("Wizard", "@audit", "Nothing is on record"),
        ("Ada", "+finger", "connected"),
    ]:
        assert answer in stage.ask(name, line)


@pytest.mark.parametrize("then", ["look", "+scene/end"])
def test_an_events_title_goes_with_its_host_though_staff_started_it(stage, then):
    stage.type("Ada", "+event/add zqparty=2031-05-09 20:00/Come along.")
    assert "has started" in stage.ask("Wizard", "+event/start 1=temp")
    stage.type("Wizard", ":waits.")
    stage.type("Wizard", then)
    assert "zqparty" in stage.ask("Wizard", "+scene 1")
    stage.type("Ada", f"+erase Ada={PASSWORD}")
    stage.wait(60)
    assert "zqparty" not in on_disk(stage)
