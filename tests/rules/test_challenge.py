"""Challenges and simple tests."""

from random import Random

import attrs
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from throwdown.hands import FINGERS, Hands, Parity, server_throw
from throwdown.refusal import Refused
from throwdown.rulesets.published import fingers
from throwdown.rulesets.published.challenge import Match, Verdict, resolve_batch
from throwdown.rulesets.published.errors import RuleError
from throwdown.rulesets.published.fingers import result_of
from throwdown.rulesets.published.gear import Gear, tabs_left
from throwdown.rulesets.published.health import hp, max_hp, with_hp
from throwdown.rulesets.published.sheet import Sheet, can_use, new_sheet, newcomer_sheet, trained
from throwdown.rulesets.published.totals import best_defence, side_for


@pytest.fixture
def ada(book):
    sheet = Sheet("Red", traits=("Quick", "Sharp-Eyed"), gear=(Gear("Laser Pistol", "Red"),))
    return trained(book, sheet, "Blaster", rank="primary")


@pytest.fixture
def bo(book):
    return trained(book, Sheet("Red", gear=(Gear("Flak Vest", "Orange"),)), "Dodge", rank="secondary")


def torn(sheet, tabs):
    return sheet.with_gear(0, attrs.evolve(sheet.gear[0], torn=tabs))


def match(book, sheets, aggressor, defender, skill, hands):
    attack, defence = side_for(book, sheets[aggressor], skill), best_defence(book, sheets[defender], skill)
    return Match(aggressor, defender, attack, defence, Hands(*hands))


def duel(book, aggressor, defender, *hands, skill="Blaster"):
    sheets = {0: aggressor, 1: defender}
    (verdict,), after = resolve_batch(book, sheets, [match(book, sheets, 0, 1, skill, hands)], Random(1))
    return verdict, after[0], after[1]


def test_totals_show_their_parts(book, ada, bo):
    assert str(side_for(book, ada, "Blaster")) == "+5: Blaster +3, Quick +1, Laser Pistol (Red) +1"
    assert str(best_defence(book, bo, "Blaster")) == "+4: Dodge +2, no trait, Flak Vest (Orange) +2"
    assert str(side_for(book, with_hp(book, bo, 2), "Melee")) == "-2: Melee +0, no trait, no gear, wounds -2"


def test_only_the_best_unstowed_gear_counts_unless_another_is_named(book, ada):
    spares = Gear("Laser Pistol", "Ultraviolet", stowed=True), Gear("Laser Pistol", "Blue", broken=True)
    ada = attrs.evolve(ada, gear=(*ada.gear, *spares, Gear("Laser Pistol", "Yellow")))
    assert side_for(book, ada, "Blaster").total == 7
    assert side_for(book, ada, "Blaster", slot=1).total == 12
    assert side_for(book, ada, "Blaster", None, None).plus("high ground", 2).total == 5
    with pytest.raises(RuleError, match="is broken"):
        side_for(book, ada, "Blaster", slot=2)
    with pytest.raises(RuleError, match="Use Quick or no trait"):
        side_for(book, ada, "Dodge", "Sharp-Eyed")


def test_a_tie_goes_to_the_defender_who_only_stops_the_attempt(book, ada, bo):
    verdict, *after = duel(book, ada, bo, 4, 5)
    assert (verdict.aggressor.total, verdict.defender.total, verdict.aggressor_wins) == (9, 9, False)
    assert after == [ada, bo]


def test_ways_for_the_aggressor_to_win():
    assert [fingers.prospects_at(lead, lead, lead).ways for lead in range(-5, 7)] == [
        0,
        1,
        3,
        6,
        10,
        15,
        21,
        26,
        30,
        33,
        35,
        36,
    ]


@pytest.mark.parametrize("lead", range(-7, 8))
def test_safe_throws_are_exactly_those_that_cannot_lose(lead):
    safe = [n for n in FINGERS if (lead + n > 5 if lead > 0 else lead + 5 <= n)]
    prospects = fingers.prospects_at(lead, lead, lead)
    assert (prospects.safe, prospects.aggressor_ahead, list(prospects.best)) == (True, lead > 0, safe)
    roller = Random(0)
    assert {prospects.npc_throw(roller) for _ in range(99)} == set(safe)


def test_matching_fingers_tear_a_tab_each(book, ada, bo):
    verdict, ada, bo = duel(book, ada, bo, 2, 2)
    assert verdict.aggressor_wins
    assert [score.events[0].tab for score in (verdict.aggressor, verdict.defender)] == [1, 1]
    assert [tabs_left(book, sheet.gear[0]) for sheet in (ada, bo)] == [2, 2]
    assert hp(book, bo) == max(0, 6 - verdict.hit.hp_lost)


@pytest.mark.parametrize(
    ("tabs", "totals", "wins"),
    [((1, 0), (5, 4), False), ((0, 1), (5, 2), True), ((2, 0), (4, 4), False), ((1, 2), (5, 2), False)],
    ids=["lose challenge", "no gear bonus", "last tab", "both lose"],
)
def test_tabs_act_before_the_comparison(book, ada, bo, tabs, totals, wins):
    verdict, _, _ = duel(book, torn(ada, tabs[0]), torn(bo, tabs[1]), 0, 0)
    assert ((verdict.aggressor.total, verdict.defender.total), verdict.aggressor_wins) == (totals, wins)


def test_the_last_tab_breaks_the_item_and_no_gear_tears_nothing(book, ada):
    verdict, ada, _ = duel(book, torn(ada, 2), Sheet("Red"), 3, 3)
    assert (verdict.aggressor.gear_broke, verdict.defender.events, hp(book, ada)) == (True, (), 4)
    assert side_for(book, ada, "Blaster").slot is None


def test_gear_can_drop_a_clearance_or_break_early(saltmarsh):
    hand = newcomer_sheet(saltmarsh)
    verdict, first, second = duel(saltmarsh, hand, torn(hand, 1), 1, 1, skill="Fencing")
    assert (verdict.aggressor.total, verdict.defender.total) == (7, 7)
    assert (first.gear[0].clearance, second.gear[0].broken) == ("Tin", True)


def test_one_throw_serves_an_ability_and_a_tab(book, ada, bo):
    ada = ada.with_gear(0, Gear("Prototype Arc Rifle", "Green"))
    assert [duel(book, ada, bo, 0, other)[0].aggressor.total for other in (1, 2)] == [4, 10]
    verdict, ada, _ = duel(book, ada, bo, 0, 0)
    assert [(event.ability, len(event.results)) for event in verdict.aggressor.events] == [
        ("Overcharge", 1),
        (None, 2),
    ]
    assert hp(book, ada) == 4


def test_two_people_can_knock_each_other_out(book, ada, scripted):
    sheets = {0: ada, 1: ada}
    matches = [match(book, sheets, 0, 1, "Blaster", (3, 2)), match(book, sheets, 1, 0, "Blaster", (2, 3))]
    verdicts, after = resolve_batch(book, sheets, matches, scripted(*[6, 6, 6, 6, 1, 1] * 2))
    assert [verdict.hit.hp_lost for verdict in verdicts] == [22, 22]
    assert after[0].ko and after[1].ko


def test_each_match_tears_the_next_tab(book, ada, bo):
    sheets = {0: ada, 1: ada, 2: bo}
    matches = [match(book, sheets, aggressor, 2, "Blaster", (1, 1)) for aggressor in (0, 1)]
    verdicts, _ = resolve_batch(book, sheets, matches, Random(1))
    assert [(each.defender.events[0].tab, each.defender.total) for each in verdicts] == [(1, 5), (2, 3)]


def test_simple_tests(book):
    assert Hands(0, 0).tie and Hands(0, 0).wins(Parity.EVEN)
    assert Hands(2, 3).wins(Parity.ODD) and not Hands(2, 4).wins(Parity.ODD)
    luck, overcharge = book.abilities["Vending Luck"], book.abilities["Overcharge"]
    assert [result_of(Hands(1, other), luck) for other in (1, 2, 3)] == [luck.tie, luck.odd, luck.even]
    assert result_of(Hands(1, 1), overcharge) == overcharge.even
    assert fingers.usable_abilities(book, new_sheet(book, book.archetypes["Stowaway"])) == {"Vending Luck": 1}
    roller = Random(0)
    assert {server_throw(roller) for _ in range(99)} == set(FINGERS)
    with pytest.raises(Refused, match="0 to 5"):
        Hands(6, 0)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(), st.booleans())
def test_any_brawl_leaves_sheets_sound_and_storable(book, saltmarsh, seed, at_sea):
    book, random = saltmarsh if at_sea else book, Random(seed)
    templates = [*book.archetypes.values(), *book.npcs.values()]
    sheets = {who: new_sheet(book, random.choice(templates)) for who in range(3)}
    for _ in range(10):
        matches = []
        for who in sheets:
            skill = random.choice([name for name in book.skills if can_use(book, sheets[who], name)])
            matches.append(match(book, sheets, who, (who + 1) % 3, skill, random.choices((4, 5), k=2)))
        verdicts, after = resolve_batch(book, sheets, matches, random)
        for who, sheet in after.items():
            assert 0 <= hp(book, sheet) <= hp(book, sheets[who]) <= max_hp(book, sheet)
            assert sheet.ko == (hp(book, sheet) == 0)
            assert all(gear.torn <= len(book.gear[gear.kind].tabs) for gear in sheet.gear)
        stored, kind = (matches, verdicts, after), tuple[list[Match], list[Verdict], dict[int, Sheet]]
        assert msgspec.json.decode(msgspec.json.encode(stored), type=kind) == stored
        sheets = after
