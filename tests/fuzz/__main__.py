"""scripts/fuzz codec|markup|commands [libFuzzer's options]"""

import itertools
import logging
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["throwdown", "throwdown_server"]):
    from fuzz import targets
    from throwdown import features
    from throwdown.engine import Registry
    from throwdown.testing import Stage

    features.install(Registry())  # imports each feature while that is instrumented

_INPUTS_PER_GAME = 500  # or everyone is soon banned, renamed or logged out


def _games():
    while True:
        with tempfile.TemporaryDirectory() as folder, Stage(Path(folder), ["limits.flood=off"]) as stage:
            for name in ("Wizard", "Ada", "Bo"):
                stage.join(name)
            yield from itertools.repeat(stage, _INPUTS_PER_GAME)


logging.getLogger("throwdown").setLevel(logging.ERROR)
games = _games()
by_name = {
    "codec": targets.codec,
    "markup": targets.markup,
    "commands": lambda data: targets.commands(next(games), data),
}
if not sys.argv[1:] or sys.argv[1] not in by_name:
    sys.exit(f"Usage: {__doc__}")
atheris.Setup([sys.argv[0], "-max_total_time=60", "-max_len=200", *sys.argv[2:]], by_name[sys.argv[1]])
atheris.Fuzz()
