from contextlib import ExitStack

import pytest

from throwdown.testing import Stage
from throwdown_server.folder import GameFolder


@pytest.fixture
def game(tmp_path):
    """Starts a kit with Ada, Bo and Wizard. An edit is (file, old, new). With no old, new is all of it."""

    def start(kit, *edits, settings=()):
        folder = GameFolder(tmp_path / kit)
        folder.make()
        folder.copy_starter_world(kit)
        for edit in edits:
            change(folder, *edit)
        stage = stack.enter_context(Stage(folder.path, ["rules.beat_seconds=0", *settings]))
        stage.edit = lambda *edit: change(folder, *edit)
        for name in ("Ada", "Bo", "Wizard"):
            stage.join(name)
        return stage

    with ExitStack() as stack:
        yield start


def change(folder, file, old, new):
    path = folder.world / file
    if old:
        assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1) if old else new)
