"""GMCP and the socket show no more of a conflict than the text does at that moment.

Each conflict is played twice, with one secret changed. Until a player's text differs, their data must not.
"""

import json
from itertools import count

import pytest
from wsproto.frame_protocol import FrameProtocol

from throwdown.testing.stage import PASSWORD
from throwdown_server import wire
from web.staging import FRAME, Table

EVERYTHING = ["Char 1", "Room 1", "Throwdown 1"]
WATCHERS = {"Ada": "", "Bo": "", "Cy": "", "Di": "@reveals whole"}
DUEL = ["Ada> +challenge Bo=Blaster/I draw first", "Ada> +throw {}", "Bo> +throw 1"]
TEST = ["Ada> +test Bo=odds", "Ada> +throw {}", "Bo> +throw 1"]
FIGHT = ["Ada> +attack Bo", "Bo> +defend"]
# A hit that wounds: five dice to attack, four to dodge, four of damage and three to resist.
DICE = [5] * 5 + [2] * 4 + [4] * 4 + [3] * 3


class Watched(Table):
    """Each player has a GMCP client and a browser."""

    def __init__(self, folder):
        super().__init__(folder)
        for name, setting in WATCHERS.items():
            self.enter(name, *EVERYTHING)
            self.type(name, setting)
            self.browse(name)

    def browse(self, name):
        self.open(f"{name}'s browser", wire.Negotiation(web=True))
        supports = f"Core.Supports.Set {json.dumps(EVERYTHING)}".encode()
        self.deliver(wire.Gmcp(self.links[f"{name}'s browser"].opened.connection, supports))
        self.type(f"{name}'s browser", f"connect {name} {PASSWORD}")

    def news(self, label):
        """The text and the data since the last time."""
        if "browser" not in label:
            return FRAME.sub(b"", self.received.get(label, b"")).decode(), self.data(label)
        frames = FrameProtocol(client=True, extensions=[])
        frames.receive_bytes(self.received.pop(label, b""))
        messages = [message for frame in frames.received_frames() for message in json.loads(frame.payload)]
        text = "".join(message.get("html", "") for message in messages)
        return text, [(each["package"], each.get("payload")) for each in messages if "package" in each]


@pytest.fixture
def play(tmp_path):
    """Returns, for each connection, its text and data at each moment."""
    folders = (tmp_path / str(number) for number in count())

    def played(steps, secret=0, dice=()):
        with Watched(next(folders)) as game:
            seen = {label: [] for label in game.links}
            game.received.clear()
            game.dice.script.extend(dice)
            for step in [*steps, *["beat"] * 8]:
                if step == "beat":
                    game.drop("Bo's browser")
                    game.browse("Bo")
                    game.wait(1.5)
                else:
                    game.type(*step.format(secret).split("> "))
                for label, moments in seen.items():
                    moments.append(game.news(label))
            return seen

    return played


def assert_data_waits_for_text(one, other):
    for label in one:
        moments = list(zip(one[label], other[label], strict=True))
        told = next(at for at, (a, b) in enumerate(moments) if a[0] != b[0])
        assert all(a[1] == b[1] for a, b in moments[:told]), label
        assert any(a[1] != b[1] for a, b in moments[told:]), f"{label} was never sent it"


@pytest.mark.parametrize("steps", [DUEL, TEST], ids=["challenge", "test"])
def test_a_sealed_throw(play, steps):
    assert_data_waits_for_text(play(steps, 4), play(steps, 5))


@pytest.mark.parametrize("changed", [0, 5, 9, 13], ids=["attack", "dodge", "damage", "resistance"])
def test_a_die_and_the_wound_that_it_makes(play, changed):
    other = [6 if at == changed else face for at, face in enumerate(DICE)]
    assert_data_waits_for_text(play(FIGHT, dice=DICE), play(FIGHT, dice=other))


def test_the_winner_is_named_on_the_beat_that_names_them(play):
    for label, moments in play(DUEL, 5).items():
        told = next(at for at, (text, _) in enumerate(moments) if " to " in text and " beat" in text)
        named = next(at for at, (_, data) in enumerate(moments) if '"winner": "Ada"' in json.dumps(data))
        assert named == told, label


def test_one_who_takes_reveals_whole_gets_no_beat_early_even_by_reconnecting(play):
    steps = ["Bo> @reveals whole", *DUEL]
    seen = play(steps, 4)
    assert_data_waits_for_text(seen, play(steps, 5))
    record = dict(seen["Bo"][len(steps) - 1][1])["Throwdown.Conflict"]
    assert (record["state"], record["answers"]) == ("revealing", [])


def test_stakes_do_not_pass_a_block(play):
    for label, moments in play(["Cy> +block Ada", *DUEL], 5).items():
        assert ("I draw first" in json.dumps(moments)) != label.startswith("Cy"), label


def test_a_private_roll_is_sent_to_nobody_else(play):
    for label, moments in play(["Ada> +roll/private Blaster"]).items():
        assert ("Throwdown.Conflict" in json.dumps(moments)) == label.startswith("Ada"), label
