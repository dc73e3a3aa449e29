"""Mixed step dice that keep the highest, two harm tracks, luck to bid, classes, and rising XP costs."""

import json

import pytest

from own_rules.playing import LANTERN_COURT, expect, value


@pytest.fixture
def court(game):
    """Ada is a Hedge Witch, and Bo a Duellist."""
    stage = game("fudge", *LANTERN_COURT)
    expect(stage, """
        Ada> +chargen Hedge Witch | Left to spend: coins 2
        Ada> +chargen/set Class=Duellist | not yours to set
        Ada> +chargen/set Force=d12 | can start as d4, d6, d8 or d10
        Ada> +chargen/done | is made
        Bo> +chargen/done anyway | You keep
    """)  # fmt: skip
    return stage


def test_each_stat_is_a_die_and_the_highest_counts(court):
    court.dice.script.extend([3, 4, 2])
    expect(court, """
        Ada> +roll Force+Guile | [3] [4] 4 (Success)
        Ada> +roll Force | [2] 2 (Setback)
        Ada> +odds Force+Guile=4 | 77.5%, or 31 of 40 rolls
        Ada> +ooc-agree Bo/Force+Guile/Fabled=x | beyond Ada's reach
    """)  # fmt: skip


def test_the_sheet_has_each_section_once_and_an_npc_only_what_is_public(court):
    sheet = court.ask("Ada", "+sheet")
    assert (sheet.count("About"), "Wounds: [" in sheet, "(10)" in sheet) == (1, True, False)
    court.type("Wizard", "+npc/add Page")
    court.type("Wizard", "+sheet/set Page/Class=Duellist")
    seen = court.ask("Ada", "+sheet Page")
    assert ("Duellist" in seen, "Renown" in seen) == (True, False)


def test_losing_a_challenge_marks_the_second_track_and_conceding_does_not(court):
    expect(court, """
        Ada> +challenge Bo=Sharp Words/x | Losing the roll costs Bo some Strain
        Bo> +concede | concedes
        Ada> +challenge Bo=Sharp Words bid 2/he blushes | You bid 2 Luck
    """)  # fmt: skip
    court.dice.script.extend([5, 3, 4])
    expect(court, """
        Bo> +defend bid -1 | You can bid 0 to 3 Luck
        Bo> +defend Guile bid 1 | That costs Bo 2 Strain
        Bo> +roll Force | Rattled -1 [4] 3
        Wizard> +gm/undo 2 | restores
    """)  # fmt: skip
    assert (value(court, "Bo", "Strain"), value(court, "Bo", "Luck")) == (3, 3)


def test_harm_to_the_second_track_does_not_outlast_practice(game):
    stage = game("fudge", *LANTERN_COURT, ("ruleset.toml", "recovery = 2", ""))
    for who, line in (("Ada", "practice"), ("Bo", "practice"), ("Ada", "+challenge Bo=Sharp Words")):
        stage.type(who, line)
    stage.dice.script.extend([4, 1])
    expect(stage, "Bo> +defend | costs Bo 1 Strain\nBo> out | only practice")
    assert value(stage, "Bo", "Strain") == 3


def test_a_bare_number_after_defend_is_a_bid_unless_it_could_be_the_conflict(court):
    expect(court, """
        Ada> +challenge Bo=Force | challenges Bo
        Bo> +defend 1 | +defend bid 1. To defend with no bid, type +defend #1.
        Bo> +defend 9 | You can bid 0 to 3
        Bo> +defend 3 | Bo bid 3
        Ada> +challenge Bo=Guile | challenges Bo
        Bo> +defend 2 | Neither
    """)  # fmt: skip


def test_every_button_names_its_conflict(court):
    court.type("Ada", "+challenge Bo=Force")
    answers = json.loads(court.ask("Bo", "+conflict/json"))["answers"]
    assert [each["command"] for each in answers] == [
        "+defend #1 Ada=Force, bid <Luck, 0 to 3>",
        "+defend #1=Force",
        "+concede #1 Ada",
    ]
    assert "You defend with Force" in court.ask("Bo", answers[1]["command"])


def test_a_fight_to_the_finish(court):
    court.dice.script.extend([1, 3])
    expect(court, """
        Bo> +fight Bo vs Ada | starts a fight
        Bo> +attack Ada | with the Rapier
        Ada> +pass | you lose 2 Wounds
        Ada> +attack Bo | knocked out
        Ada> +sheet | 0/2
    """)  # fmt: skip


def test_each_step_costs_more_xp(court):
    expect(court, """
        Wizard> +xp/award Ada=30 | 30 XP
        Wizard> +xp/award Ada=0 | at least 1
        Ada> +xp/spend Force=d8 | 14 XP on Force d8
        Ada> +xp/spend Tough | 6 XP on Tough
        Ada> +xp/spend Guile | 12
    """)  # fmt: skip
    assert (value(court, "Ada", "Guile"), value(court, "Ada", "Wounds")) == (10, 6)


def test_gear_changes_hands_but_is_never_copied(court):
    expect(court, """
        Bo> inventory | Rapier
        Wizard> drop Rapier | until Wizard has finished +chargen
        Bo> give Wizard=Rapier | until Wizard has finished +chargen
        Bo> drop Rapier | Rapier
        Ada> look Rapier | Grace + Blades
        Ada> get Rapier | Rapier
        Bo> drop Rapier | no carried item
        Ada> +attack Bo | with the Rapier
        Ada> drop Rapier | stay as they are
        Ada> +withdraw | withdraws
        Wizard> +gear/give Bo=Satchel | Satchel
        Ada> give Bo=Satchel | Bo has one already
        Ada> practice | Page
        Ada> give Page=Satchel | only here for a while
    """)  # fmt: skip
    assert "Rapier" not in court.ask("Bo", "+gear")
    assert "Satchel" in court.ask("Ada", "+gear")


def test_issued_gear_goes_with_a_deleted_character_and_a_gift_from_staff_stays(court):
    court.type("Wizard", "+gear/give Bo=Crown")
    for line in ("give Ada=Rapier", "give Ada=Crown", "drop Buff Coat"):
        court.type("Bo", line)
    for line in ("drop Rapier", "get Rapier"):
        court.type("Ada", line)
    court.restart()
    court.type("Wizard", "@nuke Bo=Bo")
    gear = json.loads(court.ask("Ada", "+sheet/json"))["gear"]
    assert [each["name"] for each in gear] == ["Satchel", "Crown"]
    assert "Buff Coat" not in court.ask("Ada", "look")


def test_gear_chosen_at_chargen_counts_as_issued(court):
    expect(court, "Ada> give Bo=Satchel | You give")
    court.type("Wizard", "@nuke Ada=Ada")
    assert "Satchel" not in court.ask("Bo", "+gear")
