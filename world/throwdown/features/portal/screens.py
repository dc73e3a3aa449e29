"""Screens: pages that are just a command's own reply."""

from urllib.parse import urlencode

import attrs

from throwdown.engine import Refused, Registry, Turn, Verbatim, invoke, playing


@attrs.frozen
class Screen:
    path: str
    command: str


@attrs.frozen
class ScreenText:
    title: str
    command: str
    replies: list[str]
    rest: str


def add_screen(
    registry: Registry, path: str, name: str, title: str, *, menu: str = "staff", order: int = 50
) -> None:
    """Draw a command's reply at a path. `?q=` is the rest of its line, so its links to later pages work.

    The turn is undone, and so not audited: use it only for commands that list, and whose use needs no record.
    Panels that are offered for the path go under the reply.
    """

    def may_run(turn: Turn) -> None:
        if (found := turn.commands.by_name.get(name.lower())) is None:
            raise Refused("This game has no such page.")
        for need in (playing, *found.needs):
            need(turn)

    def screen(turn: Turn, q: Verbatim = "") -> ScreenText:
        invoke(turn, turn.commands.by_name[name.lower()], q)
        return ScreenText(title, name, [reply.text for reply in turn.caller.replies if reply.text], q)

    registry.offer(Screen, Screen(path, name.lower()))
    registry.view(path, screen, "screen.html", needs=(may_run,), nav=title, menu=menu, order=order)


def screen_for(turn: Turn, line: str) -> str:
    """The address that shows a line's reply. Empty if there is none."""
    name, _, rest = line.partition(" ")
    screens = reversed(turn.offered(Screen))  # a plugin's comes before a built-in one
    path = next((screen.path for screen in screens if screen.command == name.lower()), "")
    return f"{path}?{urlencode({'q': rest})}" if path and rest else path
