import pytest

from throwdown.testing import Stage


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path / "game") as stage:
        for name in ("Wizard", "Ada", "Bo", "Cy"):
            stage.join(name)
        yield stage
