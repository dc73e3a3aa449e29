import pytest

from throwdown.testing import Stage
from throwdown_server.cli.init import init
from throwdown_server.folder import GameFolder


@pytest.fixture
def folder(tmp_path):
    """A stopped game with something of every kind in it."""
    folder = GameFolder(tmp_path / "Zoë's game")
    init(folder)
    (folder.world / "help").mkdir()
    (folder.world / "help" / "thème.md").write_text("# Theme\n\nRain, mostly.\n", "utf-8")
    (folder.plugins / "quiet.py").write_text("def install(registry): pass\n")
    with Stage(folder.path) as stage:
        stage.join("Ada")
        for line in ("@desc me=Tall.", "+scene/start", ":waits in Łódź.", "@mail Wizard=Hello/A letter."):
            stage.type("Ada", line)
        stage.wait(60)
    return folder
