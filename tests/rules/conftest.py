import pytest

from throwdown.owner_files.world import KITS, STARTER_WORLD, read_world
from throwdown.rulesets.published.rulebook_loader import load_rulebook


class Scripted:
    """A roller that shows the given faces, in order."""

    def __init__(self, *faces):
        self.faces = iter(faces)

    def randint(self, low, high):
        face = next(self.faces)
        assert low <= face <= high
        return face


@pytest.fixture(scope="session")
def scripted():
    return Scripted


@pytest.fixture(scope="session")
def book():
    return load_rulebook(read_world(STARTER_WORLD))


@pytest.fixture(scope="session")
def saltmarsh():
    return load_rulebook(read_world(KITS.joinpath("saltmarsh")))
