"""GMCP messages: mostly of the shapes that the game takes, with anything at all inside."""

import json

_PACKAGES = (
    *("Core.Hello", "Core.Ping", "Core.Supports.Set", "Core.Supports.Add", "Core.Supports.Remove"),
    *("Char.Login.Credentials", "Throwdown.Session.Resume"),
)
_MODULES = ("Char 1", "Char.Login 1", "Room 1", "Comm.Channel 1", "Throwdown 1", "Throwdown.Session 1")
_SCALARS = (None, True, -1, 1e308, 10**30, "", "\ud800", "\x1c", "\n", "correct-horse")


def gmcp_message(choices):
    package = choices.text() if choices.below(8) == 7 else choices.of(_PACKAGES)
    shapes = (
        lambda: json.dumps([_value(choices) for _ in range(choices.below(4))]),
        lambda: json.dumps({"account": _value(choices), "password": _value(choices)}),
        lambda: json.dumps({"ticket": _value(choices)}),
        lambda: json.dumps(_value(choices)),
        lambda: "[" * choices.below(2000),
        choices.text,
    )
    body = choices.of(shapes)().encode()
    return package.encode() + b" " + body + (choices.raw(2) if choices.below(8) == 7 else b"")


def _value(choices):
    return choices.of((choices.text, lambda: choices.of(_MODULES), lambda: choices.of(_SCALARS)))()
