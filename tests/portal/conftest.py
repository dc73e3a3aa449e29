import pytest

from throwdown.testing import Browser, Stage


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path) as stage:
        for name in ("Wizard", "Ada", "Bo"):
            stage.join(name)
        yield stage


@pytest.fixture
def ada(stage):
    return Browser(stage).log_in("Ada")
