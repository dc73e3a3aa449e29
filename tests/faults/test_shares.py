"""One share of the host's time for each account, under a clock that the tests move."""

from collections import Counter

import pytest

from throwdown.engine import DAY, Session
from throwdown.testing.stage import Stage
from throwdown_server import wire
from throwdown_server.host import passwords
from throwdown_server.host.shares import BURST_SECONDS, SHARE, Payer, Shares, payer_of

HOG, BYSTANDER = Payer(1), Payer(2)


class Machine:
    """Each input is its payer, and the seconds that it takes."""

    def __init__(self):
        self.now, self.worked = 0.0, Counter()
        self.shares = Shares(lambda: self.now)

    def send(self, payer, seconds, times=1):
        for _ in range(times):
            self.shares.add(payer, (payer, seconds))

    def run_one(self):
        self.now += self.shares.seconds_until_ready() + 1e-9
        payer, seconds = self.shares.take()
        self.now += seconds
        self.worked[payer] += seconds
        self.shares.charge(payer, seconds)
        self.shares.release(payer)
        return payer


def test_a_bystander_goes_ahead_of_forty_connections():
    machine = Machine()
    machine.shares.charge(BYSTANDER, 0.5)  # for a paste
    machine.shares.charge(BYSTANDER, 0.0001)
    machine.send(HOG, 0.05, 40)
    machine.run_one()
    machine.send(BYSTANDER, 0.0001)
    assert machine.run_one() == BYSTANDER
    machine.now += 1
    assert machine.shares.take(quick_only=True) is None
    assert machine.run_one() == HOG


def test_a_long_paste_never_waits():
    machine = Machine()
    for _ in range(2000):
        machine.send(BYSTANDER, 0.001)
        machine.run_one()
    assert machine.now == pytest.approx(2, abs=0.001)


@pytest.mark.parametrize("payers", [[HOG], [Payer(account, "192.0.2.1") for account in range(30)]])
def test_work_is_held_to_one_share_even_if_each_line_comes_on_a_new_connection(payers):
    machine = Machine()
    for payer in payers:
        machine.send(payer, 0.05)
    while machine.now < 600:
        machine.send(machine.run_one(), 0.05)
    assert machine.worked.total() == pytest.approx(600 * SHARE + BURST_SECONDS, rel=0.05)
    machine.send(newcomer := Payer(99, payers[0].network), 0.0001)
    assert (machine.shares.seconds_until_ready(), machine.run_one()) == (0, newcomer)


def test_guests_and_first_day_accounts_count_by_address(tmp_path):
    with Stage(tmp_path) as stage:
        stage.join("Ada")
        stage.open("Guest")
        stage.type("Guest", "connect guest")
        stage.open("Stranger", address="2001:db8::1")

        def networks():
            turn = stage.turn()
            return [
                payer_of(turn, turn.get(Session, one.opened.connection)).network
                for one in stage.links.values()
            ]

        assert networks() == ["127.0.0.1", "127.0.0.1", "2001:db8::/64"]
        stage.now += DAY
        assert networks() == ["", "127.0.0.1", "2001:db8::/64"]


def test_no_password_is_hashed_for_a_client_that_has_hung_up(tmp_path, monkeypatch):
    with Stage(tmp_path) as stage:
        monkeypatch.setattr(passwords, "_verify", lambda *_: pytest.fail("A password was hashed."))
        stage.open("Gone")
        gone = stage.links["Gone"].opened.connection
        stage.host.receive([wire.InputLine(gone, b"connect Wizard wrong"), wire.HungUp(gone)])
        assert stage.host.step().done == [gone]
