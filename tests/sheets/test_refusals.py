"""What chargen, XP and a change to a sheet refuse, by the published rules."""

import attrs
import pytest

from own_rules.playing import expect
from throwdown.engine import Refused
from throwdown.features.sheets import ruleset
from throwdown.ruleset import Change
from throwdown.rulesets.published.combat import attack_skill
from throwdown.testing import Stage


@pytest.fixture
def station(tmp_path):
    with Stage(tmp_path, ["characters.approval=on"]) as stage:
        for name in ("Ada", "Wizard"):
            stage.join(name)
        yield stage


def test_a_draft_and_what_xp_cannot_buy(station):
    expect(station, """
        Ada> +chargen/cancel | You have no draft.
        Wizard> +chargen/reopen Ada | can already use +chargen
        Ada> +chargen Medic | Your draft
        Ada> +chargen/done | with staff
        Ada> +chargen/done | already with staff
        Wizard> +chargen/approve Ada | You approve
        Wizard> +sheet/set Ada/Physique=5D | 5D
        Wizard> +sheet/set Ada/Medicine=10D | 10D
        Ada> +xp/spend Physique | no higher than 5D
        Ada> +xp/spend Medicine | no higher than 10D
        Ada> +xp/spend Telepathy=primary | Train Telepathy before
    """)  # fmt: skip


def test_a_rank_that_has_no_price(station):
    rules = station.folder.world / "rules.toml"
    rules.write_text(rules.read_text().replace("secondary = 10, primary = 20", "secondary = 10"))
    expect(station, """
        Wizard> @reload | reloaded
        Ada> +chargen Medic | Your draft
        Ada> +chargen/done | with staff
        Wizard> +chargen/approve Ada | You approve
        Ada> +xp/spend Persuasion=primary | XP cannot buy the primary rank
    """)  # fmt: skip


def test_a_guest_has_no_xp(station):
    station.open("Visitor")
    station.type("Visitor", "connect guest")
    assert "A guest cannot have XP" in station.ask("Wizard", "+xp/award Guest1=1")


@pytest.mark.parametrize(
    ("field", "said"),
    [
        ("luck", 'A sheet has no field "luck"'),
        ("trait/Lucky", 'The rules have no "Lucky"'),
        ("skill/Blaster/luck", 'A skill has no "luck"'),
        ("gear/Laser Pistol/1/luck", 'Gear has no "luck"'),
    ],
)
def test_a_plugin_cannot_change_a_field_that_no_sheet_has(station, field, said):
    rules = ruleset(station.turn())
    with pytest.raises(Refused, match=said):
        rules.apply(rules.new_sheet(), Change(1, field, 1))


def test_a_broken_weapon_cannot_attack(station):
    rules = ruleset(station.turn())
    sheet = rules.new_sheet()
    sheet = sheet.with_gear(0, attrs.evolve(sheet.gear[0], broken=True))
    with pytest.raises(Refused, match="The Laser Pistol is broken"):
        attack_skill(rules.book, sheet, 0)
