"""The folder that holds all of one game's data."""

from collections.abc import Iterable
from pathlib import Path

import attrs

from throwdown.files import read_text
from throwdown.settings import Settings


@attrs.frozen
class GameFolder:
    path: Path

    @property
    def config(self) -> Path:
        return self.path / "config.ini"

    @property
    def world(self) -> Path:
        return self.path / "world"

    @property
    def database(self) -> Path:
        return self.path / "game.db"

    @property
    def founded(self) -> Path:
        """Marks a folder that has had a game, so that a lost database is never replaced by a blank one."""
        return self.path / ".founded"

    @property
    def host_lock(self) -> Path:
        return self.path / ".host.lock"

    def settings(self, overrides: Iterable[str] = ()) -> Settings:
        settings = Settings()
        if self.config.exists():
            settings.add_file(read_text(self.config), str(self.config))
        settings.add_overrides(overrides)
        return settings
