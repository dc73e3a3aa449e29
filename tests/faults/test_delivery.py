"""A host that dies on either side of a commit. Everyone is told what is true, once."""

import pytest

DIES = """
import os
from throwdown_server.host.store import Store

def commit(store, changed, before_commit=lambda _: None, commit=Store.commit):
    def die(when):
        if (trap := faults / when).exists():
            trap.unlink()
            os._exit(9)

    saving = []
    commit(store, changed, lambda number: (saving.append(number), before_commit(number), die("before")))
    if saving:
        die("after")

Store.commit = commit
"""
NOT_RUN = "The game restarted before it ran your last line. Please send it again.\n"


@pytest.fixture
def players(injectable, faults):
    (faults / "startup.py").write_text(DIES)
    injectable.settings += ["limits.flood=off", "backups.every_hours=0"]
    ada, bo = map(injectable.start().create, ("Ada", "Bo"))
    ada.expect("Bo has connected")
    return ada, bo


def since(client):
    return client.ask("think over", "over").removesuffix("over\n")


def test_what_was_saved_arrives_once_and_what_was_not_is_said_not_to_have_run(players, faults):
    ada, bo = players
    (faults / "after").touch()
    ada.send("page Bo=First.")
    assert (since(ada), since(bo)) == ("You paged Bo with 'First.'\n", "Ada pages: First.\n")
    (faults / "before").touch()
    ada.send("page Bo=Second.")
    assert (since(ada), since(bo)) == (NOT_RUN, "")
    recall = bo.ask("page/recall\r\nthink over", "over")
    assert (recall.count("First."), recall.count("Second.")) == (1, 0)


def test_a_saved_login_or_farewell_takes_effect_on_its_connection(players, injectable, faults):
    (ada, _), wizard = players, injectable.wizard()
    since(ada)
    cy = injectable.connect()
    (faults / "after").touch()
    cy.ask("create Cy correct-horse", "Obvious exits")
    cy.ask("say Here.", 'You say, "Here."')
    (faults / "after").touch()
    wizard.send("@boot Cy")
    assert cy.expect_closed()
    assert NOT_RUN not in since(wizard)
    assert since(ada) == 'Cy has connected.\nCy says, "Here."\nCy has disconnected.\n'
    assert injectable.log.count("exit status 9") == 2
