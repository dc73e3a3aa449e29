"""A format 1 game's locks admit just those that they did."""

from pathlib import Path

from throwdown.testing import Stage
from throwdown_server.backups.restore import restore
from throwdown_server.folder import GameFolder


def test_old_locks_hold(tmp_path):
    restore(GameFolder(tmp_path), Path(__file__).with_name("format-1.zip"))
    with Stage(tmp_path) as stage:
        for name in ("Ada", "Wizard"):
            stage.join(name, verb="connect")
        assert "Locked to all but: the GM role" in stage.ask("Wizard", "examine Café")
        stage.type("Wizard", "@tel Office of Permits")
        assert "Locked to all but: Blue clearance" in stage.ask("Wizard", "examine lift")
        assert "builder+" in stage.ask("Wizard", "@channel/what Staff")
        assert "no channel called" in stage.ask("Ada", "@channel/recall Staff")
        assert "It takes the GM role" in stage.ask("Ada", "+bbpost 1/Hello=There.")
