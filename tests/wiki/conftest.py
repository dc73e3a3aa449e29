import pytest

from throwdown.testing import Stage


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path / "game", ["limits.flood=off"]) as stage:
        for name in ("Ada", "Bo", "Wizard"):
            stage.join(name)
        yield stage
