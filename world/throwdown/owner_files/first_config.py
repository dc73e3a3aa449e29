"""The config.ini that a new game is given: the settings that most owners change, commented out."""

import re

from throwdown.owner_files.settings import default_text

_PREFACE = """\
# This game's settings. Each is shown with its default: to change one, take the # off the start of its line.
# `throwdown settings` lists the rest, and `throwdown check` finds mistakes.
# @restart applies a change, or says that it needs a full stop and start.
"""
_USUAL = {
    "game": ("name", "tagline"),
    "network": ("listen", "port", "web_port", "certificate", "private_key"),
    "characters": ("approval",),
    "community": ("own_rooms",),
    "staff": ("registration",),
}
_SECTION = re.compile(r"(?ms)^\[(\w+)]$(.*?)(?=^\[|\Z)")
_SETTING = re.compile(r"(?m)^((?:#.*\n)*)((\w+) =.*)")


def first_config(name: str = "") -> str:
    """A new game's config.ini. Its settings are commented out, so they follow later releases' defaults."""
    text = _PREFACE
    for section, body in _SECTION.findall(default_text()):
        kept = [
            comments + (f"name = {name}" if name and key == "name" else f"#{line}")
            for comments, line, key in _SETTING.findall(body)
            if key in _USUAL.get(section, ())
        ]
        text += "\n".join(["", f"[{section}]", *kept, ""]) if kept else ""
    return text
