"""What the log tells the owner, and what it keeps from them."""

BUG = """
from throwdown.engine import Turn

def change(turn, record, change=Turn.change, **changes):
    changed = change(turn, record, **changes)
    if "secret" in changes.get("description", ""):
        int(changes["description"])
    return changed

Turn.change = change
"""


def test_a_bug_rolls_back_disconnects_nobody_and_quotes_no_player(injectable, faults):
    (faults / "startup.py").write_text(BUG)
    ada, hosts = injectable.start().create("Ada"), injectable.host_pids
    ada.ask("@desc me=Before.", "Set.")
    incident = ada.ask("@desc me=A secret.", "incident").split()[-1].rstrip(".")
    ada.ask("look me", "Before.")
    assert injectable.host_pids == hosts
    assert f"Incident {incident}\nTraceback" in injectable.log
    assert "in change\nValueError" in injectable.log
    assert "secret" not in injectable.log


def test_it_says_who_came_and_what_staff_used_but_nothing_typed(server):
    wizard, ada = server.wizard(), server.log_in("Ada", "secret-one", "create")
    ada.ask("page Wizard=A secret.", "A secret.")
    wizard.ask("@newpassword Ada=secret-two", "assword")
    stranger = server.connect()
    stranger.send("connect Ada secret-three", "connect secret-four Ada", "secret-five", "QUIT")
    stranger.expect_closed()
    wizard.close()
    server.expect_log(r"Wizard \(#\d+\) lost the link\.")
    for pattern in (
        r"Ada \(#\d+\) was created from 127\.0\.0\.1\.",
        r"Wizard \(#\d+\) logged in from 127\.0\.0\.1\.",
        r"Wizard \(#\d+\) used @newpassword\.",
        r"Wrong password for Ada \(#\d+\) from 127\.0\.0\.1\.",
    ):
        server.expect_log(pattern)
    assert "secret" not in server.log
    assert "sesame" not in server.log
