"""Random locks, against a plain reading of what they say."""

import random

from throwdown.engine import Caller, Character, Role, Turn
from throwdown.features.locks import Lock, LockKey, admitted, lock_source, passes, read_lock
from throwdown.testing import Stage

KEYS = {
    "Ada": {"Ada"},
    "*Bo": {"Bo"},
    "gm": {"Wizard"},
    "role:player": {"Ada", "Bo", "Cy", "Wizard"},
    "Cy": {"Cy"},
}
EVERYONE = KEYS["role:player"]


def made_up(rng, depth):
    if not depth or rng.random() < 0.2:
        return rng.choice(list(KEYS.items()))
    (left, ones), (right, others) = made_up(rng, depth - 1), made_up(rng, depth - 1)
    return rng.choice(
        [
            (f"({left} {rng.choice(['or', '|', ','])} {right})", ones | others),
            (f"({left} {rng.choice(['AND', '&'])} {right})", ones & others),
            (f"{rng.choice(['not ', '!'])}{left}", EVERYONE - ones),
        ]
    )


def test_a_lock_admits_those_that_it_says_and_so_does_its_source(tmp_path):
    rng = random.Random(1)
    with Stage(tmp_path) as stage:
        for name in sorted(EVERYONE):
            stage.join(name)
        ids = {one.name: one.id for one in stage.turn().online()}
        turn = Turn(stage.host.game.state, stage.now, Caller(ids["Wizard"]))
        for _ in range(200):
            typed, expected = made_up(rng, 4)
            lock = read_lock(turn, typed)
            for each in (lock, read_lock(turn, lock_source(turn, lock))):
                assert admitted(turn, each, frozenset(ids.values())) == {ids[name] for name in expected}, (
                    typed
                )
        owner = turn.get(Character, ids["Wizard"])
        assert owner.role is Role.OWNER
        assert not passes(turn, Lock("none", (LockKey("from a plugin that is gone", 1),)), owner)
        assert not passes(turn, read_lock(turn, "not Bo"), None)


def test_channels_have_a_limit(tmp_path):
    with Stage(tmp_path) as stage:
        stage.join("Wizard")
        for number in range(197):
            stage.type("Wizard", f"@channel/add C{number}")
        assert "which is the limit" in stage.ask("Wizard", "@channel/add One more")
