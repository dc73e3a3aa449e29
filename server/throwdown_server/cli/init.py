"""`throwdown init`: a game folder that explains itself."""

import re
import shlex

from throwdown.owner_files.problems import Problems
from throwdown.owner_files.settings import default_text
from throwdown.owner_files.world import STARTER_KIT
from throwdown_server.folder import GameFolder

_PREFACE = """\
# This game's settings. Each is shown with its default: to change one, take the # off its line.
# `throwdown check` finds mistakes. @restart applies a change, or says that it needs a full stop and start.
"""
_ABOUT_PLUGINS = """\
Each Python file here is a plugin, with a function install(registry). The manual's plugins page builds one.
A plugin can do anything that the server can, so use only code that you trust.
To switch one off, put _ before its name. Its records are kept.
"""


def commented_config() -> str:
    """A setting that is left alone follows the default of later releases."""
    sections = default_text().partition("\n\n")[2]
    return _PREFACE + "\n" + re.sub(r"(?m)^(?=\w)", "#", sections)


def init(folder: GameFolder, kit: str | None = None) -> str:
    if kit and folder.world.exists():
        raise Problems(f"{folder.world} is there already, and is kept. Name a new folder with --game.")
    folder.make()
    missing = [part for part in folder.owners_parts if not part.exists()]
    if folder.config in missing:
        folder.config.write_text(commented_config(), encoding="utf-8")
    if folder.world in missing:
        folder.copy_starter_world(kit or STARTER_KIT)
    if folder.plugins in missing:
        folder.plugins.mkdir()
        (folder.plugins / "README.txt").write_text(_ABOUT_PLUGINS, encoding="utf-8")
    done = [f"{'Wrote' if part in missing else 'Kept'} {part}" for part in folder.owners_parts]
    return "\n".join([*done, f"To play: throwdown serve --game {shlex.quote(str(folder.path))}"])
