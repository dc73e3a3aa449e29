"""A clock that is set, while the game runs or while it is stopped."""

import pytest

from live import wait_for

YEAR = 365 * 86400
SETTABLE_CLOCK = """
import time
time.time = lambda real=time.time: real() + float((faults / "clock").read_text())
"""


def set_clock(faults, seconds):
    (faults / "next").write_text(str(seconds))
    (faults / "next").replace(faults / "clock")


@pytest.fixture
def server(injectable, faults):
    (faults / "startup.py").write_text(SETTABLE_CLOCK)
    set_clock(faults, 0)
    return injectable.start()


def gag(server, length):
    server.create("Ada")
    wizard = server.wizard()
    wizard.ask(f"@gag Ada={length}/Hush.", "is on Ada")
    return wizard


def test_a_jump_forward_ends_nothing_early(server, faults):
    wizard = gag(server, "1d")
    set_clock(faults, YEAR)
    wizard.ask("think now", "now")
    assert "The clock went forward by 365 days." in server.log
    server.log_in("Ada").ask("say Free!", "You are gagged")


@pytest.mark.parametrize("when", ["running", "stopped"])
def test_a_jump_back_freezes_nothing(server, faults, when):
    gag(server, "2s")
    if when == "stopped":
        server.kill()
    set_clock(faults, -YEAR)
    if when == "stopped":
        server.start()
    ada = server.log_in("Ada")
    assert "The clock went back by 365 days." in server.log
    wait_for(lambda: "You say" in ada.ask("say Free!\r\nthink done", "done"), "the gag to end")
