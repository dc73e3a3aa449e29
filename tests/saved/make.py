"""Save a game of this release's format, for every later release to open: python tests/saved/make.py

Run it once for each new format. A released one never changes.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from throwdown.testing import Stage
from throwdown.testing.transcript import _parse, _perform
from throwdown_server.backups.create import take
from throwdown_server.cli.init import init
from throwdown_server.folder import GameFolder
from throwdown_server.host.schema import FORMAT

HERE = Path(__file__).parent


def main():
    with TemporaryDirectory() as path:
        init(folder := GameFolder(Path(path)))
        with Stage(folder.path) as stage:
            for step in _parse((HERE / "before.txt").read_text("utf-8")):
                _perform(stage, step)
                print(step.text, *stage.take(step.text.partition(">")[0]), sep="\n  ")
                stage.received.clear()
            shutil.copy(take(folder, "manual").path, HERE / f"format-{FORMAT}.zip")


if __name__ == "__main__":
    main()
