from collections import Counter

import pytest

from throwdown.owner_files.problems import Problems
from throwdown.owner_files.settings import Settings
from throwdown.owner_files.world import STARTER_WORLD, read_world
from throwdown.rulesets.published.book import Tab
from throwdown.rulesets.published.dice import Dice, Reach
from throwdown.rulesets.published.rulebook_loader import load_rulebook
from throwdown.rulesets.published.sheet import entries_in, entries_used, newcomer_sheet


def edited(file, old, new):
    files = read_world(STARTER_WORLD)
    assert old in files[file]
    return files | {file: files[file].replace(old, new, 1)}


def test_the_two_worlds_share_no_names(book, saltmarsh):
    for table in ("attributes", "skills", "clearances"):
        assert not getattr(book, table).keys() & getattr(saltmarsh, table).keys()
    assert entries_used(newcomer_sheet(saltmarsh)) <= entries_in(saltmarsh)
    assert ("gear", "Cutlass") in entries_used(newcomer_sheet(saltmarsh)) - entries_in(book)


def test_the_starter_has_what_the_manual_uses(book):
    assert [gear.kind for gear in newcomer_sheet(book).gear] == ["Laser Pistol", "Flak Vest"]
    assert book.gear["Laser Pistol"].damage == Dice(4)
    assert [clearance.bonus for clearance in book.clearances.values()] == list(range(9))
    assert list(book.skills["Telepathy"].feats.values()) == [10, 15, 21, 26, 31, 31]
    for kind in book.gear["Laser Pistol"], book.gear["Flak Vest"]:
        assert (kind.abilities, len(kind.tabs), kind.tabs[0]) == ((), 3, Tab(kind.tabs[0].text))


@pytest.mark.parametrize("world", ["book", "saltmarsh"])
def test_archetypes_spend_exactly_the_points(request, world):
    book = request.getfixturevalue(world)
    limits = book.chargen
    for each in book.archetypes.values():
        floor = limits.attribute_min.in_pips
        assert sum(dice.in_pips - floor for dice in each.attributes.values()) == limits.attribute_points
        parents = sum(each.attributes[book.skills[name].attribute].in_pips for name in each.skills)
        assert sum(skill.dice.in_pips for skill in each.skills.values()) - parents == limits.skill_points
        ranks = Counter(skill.rank for skill in each.skills.values())
        assert all(ranks[rank] == most for rank, most in limits.ranks.items())
        assert set(each.gear) <= set(limits.gear_choices)


def test_settings_reach_the_rulebook():
    settings = Settings()
    settings.add_overrides(["rules.reach=maximum"])
    assert load_rulebook(read_world(STARTER_WORLD), settings).options.reach is Reach.MAXIMUM


def test_capitals_and_line_endings_do_not_matter(book):
    files = edited("characters.toml", 'skills.Blaster = { dice = "5D"', 'skills.BLASTER = { dice = "5 d"')
    assert load_rulebook({name: text.replace("\n", "\r\n") for name, text in files.items()}) == book


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        (
            "skills.toml",
            '["Dodge"]',
            '["Dogde"]',
            'skill "Blaster", opposed_by: skills.toml has no skill "Dogde".',
        ),
        ("skills.toml", 'attribute = "Reflex"', 'attribute = "Reflexes"', "Did you mean Reflex?"),
        ("skills.toml", 'name = "Blaster"', "name = Blaster", "line"),
        ("skills.toml", '["Willpower"]\npower', "[]\npower", "the untrained could not defend"),
        ("skills.toml", '"hit a door"', '"hit/miss"', "without , / or ="),
        (
            "gear.toml",
            'damage = "4D"',
            'damage = "4d20"',
            'gear "Laser Pistol", damage: That is not a dice code',
        ),
        ("gear.toml", '["lose challenge"]', '["lose chalenge"]', "tab number 2, effects"),
        ("gear.toml", 'skills = ["Blaster"]', 'skills = ["Dodge"]', "needs a combat skill"),
        ("gear.toml", 'skills = ["Blaster"]\n', "", "needs a combat skill"),
        (
            "gear.toml",
            "[[ability]]\nname",
            '[[gear]]\nname="quick"\nclearance="red"\n[[ability]]\nname',
            "a trait",
        ),
        ("characters.toml", 'Physique = "3D"', 'Physique = "0D"', "Physique needs at least 1D"),
        ("rules.toml", "at_least = 50", "at_least = 80", "falling to 0"),
        ("rules.toml", "bonus = 8", "bonus = 1", "lowest to highest"),
        ("rules.toml", 'dodge = "Dodge"', 'dodge = "Telepathy"', "no power"),
        ("rules.toml", '"Trooper"', '"Troper"', "Did you mean Trooper?"),
    ],
)
def test_one_mistake_gives_one_line(file, old, new, expected):
    with pytest.raises(Problems) as caught:
        load_rulebook(edited(file, old, new))
    (line,) = caught.value.lines
    assert line.startswith(file)
    assert expected in line


def test_a_missing_file_is_named_once():
    files = read_world(STARTER_WORLD)
    files["skill.toml"] = files.pop("skills.toml")
    with pytest.raises(Problems) as caught:
        load_rulebook(files)
    assert caught.value.lines == (
        "skills.toml: this file is missing. Is skill.toml meant to have this name?",
    )
