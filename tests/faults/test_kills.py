"""kill -9, of either process or both."""

import re

import pytest

VICTIMS = {"host": {"gateway": False}, "gateway": {"host": False}, "both": {}}


@pytest.mark.parametrize("victim", VICTIMS)
def test_a_kill_amid_writes_loses_nothing_that_was_seen(server, victim):
    players = {name: server.create(name) for name in ("Ada", "Bo", "Cy")}
    for client in players.values():
        client.send(*(f"@desc me=Version {n}." for n in range(1, 2001)))
    seen = {name: "".join(client.expect("Set.") for _ in range(20)) for name, client in players.items()}
    server.kill(**VICTIMS[victim])
    if victim == "host":
        for name, client in players.items():
            seen[name] += client.ask("think done", "done")
            assert seen[name].count("Set.") + seen[name].count("may not have run") == 2000
        server.kill()
    server.start()
    for name, client in players.items():
        confirmed = (seen[name] + client.expect_closed()).count("Set.")
        saved = int(re.search(r"Version (\d+)", server.log_in(name).ask("look me", "Version"))[1])
        assert saved - confirmed in (0, 1)


def test_a_second_server_is_refused_and_the_first_plays_on(server, make_server):
    ada, second = server.create("Ada"), make_server()
    assert second.launch().wait() == 1
    (line,) = second.log.splitlines()
    assert "is in use: a server is already running this game" in line
    ada.ask("@desc me=Here.", "Set.")
