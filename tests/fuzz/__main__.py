"""scripts/fuzz codec|markup|commands|conflicts|triggers|gmcp|telnet|web [libFuzzer's options]"""

import itertools
import logging
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["throwdown", "throwdown_server"]):
    import throwdown_server.web.site  # noqa: F401 - the host would import it too late to be instrumented
    from fuzz.choices import Choices
    from fuzz.game import Game
    from fuzz.targets import IN_A_GAME, PURE
    from throwdown import features
    from throwdown.engine import Registry

    features.install(Registry())  # imports each feature while that is instrumented

_INPUTS_PER_GAME = 100  # or everyone is soon banned, renamed or logged out


def _games():
    while True:
        with tempfile.TemporaryDirectory() as folder, closing(Game(Path(folder))) as game:
            yield from itertools.repeat(game, _INPUTS_PER_GAME)


def main(name="", *options):
    if name not in PURE | IN_A_GAME:
        sys.exit(f"Usage: {__doc__}")
    logging.getLogger("throwdown").setLevel(logging.ERROR)
    games = _games()
    target = PURE.get(name) or (lambda data: IN_A_GAME[name](next(games), Choices(data)))
    atheris.Setup([sys.argv[0], "-max_total_time=60", "-max_len=200", "-len_control=0", *options], target)
    atheris.Fuzz()


main(*sys.argv[1:])
