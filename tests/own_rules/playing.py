import json
import re
from pathlib import Path

LANTERN_COURT = [
    (path.name, "", path.read_text()) for path in Path(__file__).with_name("lantern_court").glob("*.toml")
]
"""A system unlike any kit, as edits for the `game` fixture."""


def value(stage, who, field):
    return json.loads(stage.ask(who, "+sheet/json"))["fields"][field]["value"]


def expect(stage, script):
    """Each line is `Ada> what she types | part of the reply`."""
    for line in script.strip().split("\n"):
        who, typed, said = re.fullmatch(r"\s*(\w+)> (.*?) \| (.*)", line).groups()
        assert said in (reply := stage.ask(who, typed)), f"{typed}\n{reply}"
