import shutil

import pytest

from throwdown.engine import Exit
from throwdown.owner_files.problems import Problems
from throwdown.owner_files.world import KITS
from throwdown.testing import Stage

RELOADED = "The world files are reloaded."


def edit(stage, file, old, new):
    path = stage.folder.world / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def rename_trait(stage):
    edit(stage, "skills.toml", "Sharp-Eyed", "Keen")
    edit(stage, "characters.toml", "Sharp-Eyed", "Keen")


def test_a_change_applies_at_once(stage):
    edit(stage, "gear.toml", 'damage = "4D"', 'damage = "7D"')
    assert "Permission denied" in stage.ask("Ada", "@reload")
    assert stage.ask("Wizard", "@reload") == RELOADED
    assert "7D damage" in stage.ask("Ada", "+gear")


def test_every_mistake_is_named_and_nothing_changes(stage):
    edit(stage, "gear.toml", 'damage = "4D"', 'damage = "7D"')
    edit(stage, "gear.toml", 'damage = "5D"', 'damage = "5d20"')
    edit(stage, "skills.toml", 'opposed_by = ["Dodge"]', 'opposed_by = ["Dogde"]')
    first, skill, gear = stage.ask("Wizard", "@reload").splitlines()
    assert first == "Nothing was reloaded. The world files have 2 mistakes:"
    assert skill.startswith('skills.toml: skill "Blaster", opposed_by:')
    assert gear.startswith('gear.toml: gear "Prototype Arc Rifle", damage:')
    assert "4D damage" in stage.ask("Ada", "+gear")


def test_what_is_in_use_cannot_be_removed_until_it_is_not(stage):
    stage.type("Wizard", "+trait/give Ada=Sharp-Eyed")
    stage.type("Wizard", "+npc/add Line Warden")
    rename_trait(stage)
    refusal = stage.ask("Wizard", "@reload")
    assert 'skills.toml: trait "Sharp-Eyed" is missing, but is used by Ada and the NPC Line Warden' in refusal
    assert "Sharp-Eyed" in stage.ask("Ada", "+sheet")
    stage.type("Wizard", "+trait/take Ada=Sharp-Eyed")
    stage.type("Wizard", "+npc/remove Line Warden")
    assert stage.ask("Wizard", "@reload") == RELOADED


def test_start_up_refuses_it_too(stage):
    stage.type("Wizard", "+trait/give Ada=Sharp-Eyed")
    rename_trait(stage)
    with pytest.raises(Problems, match='"Sharp-Eyed" is missing, but is used by Ada'):
        stage.restart()


def test_the_shared_starting_sheet_and_dropped_gear_count_as_uses(stage):
    stage.type("Ada", "drop vest")
    for file in ("gear.toml", "characters.toml", "rules.toml"):
        edit(stage, file, "Flak Vest", "Padded Vest")
    assert "is used by Bo and a dropped Flak Vest (#" in stage.ask("Wizard", "@reload")


def test_a_draft_loses_what_is_removed(stage):
    stage.type("Ada", "+chargen/add Sharp-Eyed")
    rename_trait(stage)
    assert stage.ask("Wizard", "@reload") == RELOADED
    draft = stage.ask("Ada", "+chargen")
    assert "Stubborn" in draft
    assert "Sharp-Eyed" not in draft


@pytest.mark.parametrize("restarting", [False, True])
def test_a_new_starting_archetype_is_only_for_newcomers(stage, restarting):
    edit(stage, "rules.toml", 'newcomer = "Trooper"', 'newcomer = "Bouncer"')
    stage.restart() if restarting else stage.type("Wizard", "@reload")
    stage.join("Cy")
    stage.restart()
    assert "Laser Pistol" in stage.ask("Ada", "i")
    assert "Stun Baton" in stage.ask("Cy", "i")


def test_an_owner_alone_can_swap_the_whole_rulebook(tmp_path):
    with Stage(tmp_path) as stage:
        stage.join("Wizard")
        shutil.copytree(KITS.joinpath("saltmarsh"), stage.folder.world, dirs_exist_ok=True)
        assert "throwdown start-over" in stage.ask("Wizard", "@reload")
        for lift in [way for way in stage.turn().all(Exit) if way.name == "Lift"]:
            stage.type("Wizard", f"@unlock #{lift.id}")  # its lock names one of the station's clearances
        assert stage.ask("Wizard", "@reload").startswith(RELOADED)
        assert "Cutlass" in stage.ask("Wizard", "+sheet")
