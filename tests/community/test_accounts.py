import pytest

from throwdown.engine import Caller, invoke
from throwdown.testing import Stage
from throwdown.testing.stage import PASSWORD


@pytest.mark.parametrize(
    ("who", "line", "left"),
    [
        ("Ada", f"@password {PASSWORD}=another-one", {"Ada"}),
        ("Wizard", "@newpassword Ada=another-one", set()),
    ],
)
def test_a_new_password_ends_every_other_connection_of_the_account(stage, who, line, left):
    stage.type("Ada", "+alts/create Ida")
    for label, name in (("Thief", "Ada"), ("Alt", "Ida")):
        stage.open(label)
        stage.type(label, f"connect {name} {PASSWORD}")
    stage.type(who, line)
    assert set(stage.links) == {"Bo", "Wizard", *left}
    assert "Your password was changed" in stage.take("Thief")[-1]


def test_an_owner_can_let_guests_into_a_closed_game(tmp_path):
    with Stage(tmp_path, ["staff.registration=closed", "staff.guests_when_closed=on"]) as stage:
        stage.open("Visitor")
        assert "You are Guest1" in stage.ask("Visitor", "connect guest")


@pytest.mark.parametrize("who", ["Bo", "203.0.113.0/24"])
def test_a_form_gives_a_ban_its_time_and_reason_apart(stage, who):
    game, wizard = (
        stage.host.game,
        Caller(next(one.id for one in stage.turn().online() if one.name == "Wizard")),
    )
    fields = {"who": who, "time": "2 days", "reason": "Spam/scams"}
    assert game.call(stage.now, wizard, lambda turn: invoke(turn, turn.commands.by_name["@ban"], fields))
    assert "2 days  Wizard  Spam/scams" in stage.ask("Wizard", "@ban/list")


def test_an_answer_to_a_guest_who_left_reaches_no_later_guest(stage):
    stage.open("Visitor")
    names = []
    for _ in range(120):
        stage.type("Visitor", "LOGOUT")
        names.append(stage.ask("Visitor", "connect guest").partition("You are ")[2].partition(",")[0])
    assert names[0] == "Guest1"
    assert [name for place, name in enumerate(names) if name.startswith(tuple(names[:place]))] == []
    assert "no character called" in stage.ask("Ada", "page Guest1=For the first guest.")
    assert stage.take("Visitor") == []


def test_an_overlong_password_is_refused(stage):
    assert "at most 1,024" in stage.ask("Wizard", "@newpassword Ada=" + "x" * 1025)


def test_nobody_lifts_their_own_gag(stage):
    for line in ("@gag Ada=1h/Hush.", "@role Ada=owner"):
        stage.type("Wizard", line)
    assert stage.ask("Ada", "@ungag 1") == "You cannot do that to yourself."
