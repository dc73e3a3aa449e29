import pytest

from throwdown.testing import Stage


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path / "game") as stage:
        for name in ("Wizard", "Ada", "Bo", "Cy"):
            stage.join(name)
        yield stage


@pytest.fixture
def table(tmp_path):
    """Five players who are past their first day, and hard to knock out."""
    with Stage(tmp_path / "game", ["conflicts.first_day_hours=0", "rules.hp_per_pip=10"]) as stage:
        for name in ("Wizard", "Ada", "Bo", "Cy", "Dee", "Eve"):
            stage.join(name)
        yield stage
