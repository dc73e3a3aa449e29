import pytest

from throwdown.testing import Stage


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path, ["limits.flood=off"]) as stage:
        for name in ("Ada", "Bo", "Wizard"):
            stage.join(name)
        yield stage


@pytest.fixture
def act(stage):
    """`act("Ada", lambda turn: ...)` runs a turn on her connection, and returns what she was told."""

    def act(label, action):
        stage.take(label)
        connection = stage.links[label].opened.connection
        stage.host.game.run(stage.now, connection, action)
        stage.type(label, "IDLE")
        return "\n".join(stage.take(label))

    return act
