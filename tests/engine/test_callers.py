"""Commands run for a caller with no connection, and in a place where the caller is not standing."""

import pytest

from throwdown.engine import PLAYERS_BY_NAME, Caller, RemotePresence, invoke
from throwdown.testing import Stage


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path) as stage:
        for name in ("Wizard", "Ada", "Bo"):
            stage.join(name)
        yield stage


def character(stage, name):
    return stage.turn().where(PLAYERS_BY_NAME, name.lower())[0]


def call(stage, name, command, place=None, **fields):
    caller = Caller(character(stage, name).id, place=place)
    stage.received.clear()
    stage.host.game.call(stage.now, caller, lambda turn: invoke(turn, turn.commands.by_name[command], fields))
    stage.type("Wizard", "IDLE")  # commits the batch
    return "\n".join(reply.text for reply in caller.replies)


def test_fields_are_never_split_and_an_offline_caller_gets_the_reply(stage):
    stage.drop("Ada")
    assert call(stage, "Ada", "@mail/quick", to="Bo", subject="50/50 = fair", text="a\x1b[31m=b/c") == (
        'You mail Bo: "50/50 = fair"'
    )
    assert "a=b/c" in stage.ask("Bo", "@mail 1")


def test_mail_posts_and_pages_have_a_field_for_each_thing(stage):
    assert call(stage, "Ada", "@mail", to="Bo", subject="50/50 // split", text="a/b").endswith(
        '"50/50 // split"'
    )
    assert "as 2/1" in call(stage, "Ada", "+bbpost", board="2", title="x = 1/2", text="Half is 1/2.")
    call(stage, "Ada", "+bbedit", board="2", number="1", old="1/2", new="a=b/c")
    assert "Half is a=b/c." in stage.ask("Bo", "+bbread 2/1")
    assert call(stage, "Ada", "page", to="Bo", text="Cy=late") == "You paged Bo with 'Cy=late'"


def test_a_missing_field_is_named(stage):
    assert call(stage, "Ada", "@mail/quick", to="Bo", subject=" ", text="Hi") == "Fill in the subject."


def test_guards_and_the_audit_apply(stage):
    assert call(stage, "Ada", "+xp/award", who="Bo", amount="3").startswith("Permission denied")
    call(stage, "Wizard", "+xp/award", who="Bo", amount="3")
    assert "+xp/award Bo / 3" in stage.ask("Wizard", "@audit Bo")


def test_a_command_that_needs_a_connection_says_so(stage):
    assert "only from a MUD client" in call(stage, "Ada", "@paste")


def test_someone_afar_is_heard_and_addressed_and_gets_labelled_lines(stage):
    ada = character(stage, "Ada")
    stage.type("Ada", "practice")
    remote = RemotePresence(ada.room, "[In 7]", frozenset([ada.id]))
    stage.host.game.run(stage.now, None, lambda turn: turn.add(remote))
    call(stage, "Ada", "pose", place=ada.room, text="waves.")
    assert (stage.take("Ada"), stage.take("Bo")) == (["[In 7] Ada waves."], ["Ada waves."])
    stage.type("Bo", "+test Ada=odds")
    assert stage.take("Ada")[0] == "<Rules #1> [In 7] Bo calls odds, against Ada."
    assert "where you are standing" in call(stage, "Ada", "give", place=ada.room, target="Bo", item="pistol")
