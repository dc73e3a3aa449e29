"""Where the play is."""

from collections.abc import Container

from throwdown.engine import (
    Character,
    Key,
    Page,
    Refused,
    Room,
    Turn,
    command,
    counted,
    lines,
    logged_in,
    table,
)
from throwdown.features.people.lfrp import LookingForRp
from throwdown.features.people.online import online_by

_MOST_NAMED = 20


@command("+where [<which:page or name>]", needs=(logged_in,))
def where(turn: Turn, which: str = "1") -> None:
    """See where people are, and who is looking for roleplay. Private rooms are listed as one, unnamed."""
    seeking = turn.keys(LookingForRp)
    here, (online, page) = turn.me.room, online_by(turn, which)
    if not online and not which.isdecimal():
        raise Refused(f'Nobody called "{which}" is connected.')
    hidden = {key for key in {one.room for one in online} - {here} if "private" in turn.get(Room, key).flags}
    by_room: dict[int | None, list[Character]] = {}
    for one in sorted(online, key=lambda one: one.id not in seeking):
        by_room.setdefault(None if one.room in hidden else one.room, []).append(one)
    rooms = sorted(
        by_room, key=lambda key: (key is None, by_room[key][0].id not in seeking, -len(by_room[key]))
    )
    shown = Page(page, len(rooms), "+where {}")
    rows = (
        ("Somewhere private" if key is None else turn.get(Room, key).name, _names(by_room[key], seeking))
        for key in shown.of(rooms)
    )
    turn.tell(lines(table(("Place", "Who"), rows), shown.footer))


def _names(people: list[Character], seeking: Container[Key]) -> str:
    names = [one.name + (" (wants RP)" if one.id in seeking else "") for one in people[:_MOST_NAMED]]
    more = len(people) - len(names)
    return ", ".join(names) + (f" and {counted(more, 'other')}" if more else "")
