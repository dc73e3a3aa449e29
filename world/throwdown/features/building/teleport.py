"""Going straight to a room."""

from throwdown.engine import (
    Character,
    Power,
    Refused,
    Role,
    Room,
    Someone,
    Turn,
    command,
    find_player,
    in_person,
    require_junior,
)
from throwdown.features.building.ownership import BUILD, GO_ANYWHERE, require_welcome
from throwdown.features.building.targets import find_room
from throwdown.features.rooms import move

MOVE_OTHERS = Power("move other people", Role.GM)


@command("@tel [<who>=]<where>", needs=(BUILD, in_person), aliases=("@teleport",))
def teleport(turn: Turn, where: str, who: Someone | None = None) -> None:
    """Go straight to a room of yours, or a public one: `@tel #12`

    A GM can go anywhere, join someone with `@tel *Bo`, and send someone with `@tel *Bo=#12`.
    """
    traveller: Character = who or turn.me
    if traveller.id != turn.me.id:
        MOVE_OTHERS(turn)
        require_junior(turn, traveller)
    room = _beside(turn, where) if where.startswith("*") or where.lower() == "me" else find_room(turn, where)
    if not GO_ANYWHERE.held_by(turn.me) and room.id != turn.me.home:
        require_welcome(turn, room)
    if traveller.id != turn.me.id:
        turn.notify(traveller.id, "Staff have moved you.")
    move(turn, traveller, room)
    turn.tell("Teleported.")


def _beside(turn: Turn, typed: str) -> Room:
    GO_ANYWHERE(turn)
    if not turn.seems_online(host := find_player(turn, typed)):
        raise Refused(f"{host.name} is not connected.")
    return turn.get(Room, host.room)
