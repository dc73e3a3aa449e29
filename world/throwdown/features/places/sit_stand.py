"""places, sit and stand."""

from throwdown.engine import (
    Line,
    Refused,
    Room,
    Turn,
    among,
    choose_word,
    command,
    in_person,
    link,
    listed,
    logged_in,
    matches,
    strong,
    table,
)
from throwdown.features.places.seats import Seat, place_of, seating
from throwdown.features.rooms import RoomSeen

SITS = Line(actor="You sit at {place}. tt <text> talks to those there.", room="{actor} sits at {place}.")
STANDS = Line(actor="You leave {place}.", room="{actor} leaves {place}.")


def list_in_room(turn: Turn, event: RoomSeen) -> None:
    if event.room.places:
        places = (
            link(name, f"sit {name}") + (f" ({listed(one.name for one in people)})" if people else "")
            for name, people in seating(turn, event.room).items()
        )
        event.lines.append(f"{strong('Places:')} {', '.join(places)}")


def _require_places(room: Room) -> Room:
    if not room.places:
        raise Refused("This room has no places to sit. To sit anyway, pose it.")
    return room


def find_place(turn: Turn, typed: str) -> str:
    """A place in the room where the actor stands: by its number, its name, or someone who is at it."""
    places = seating(turn, _require_places(turn.here))
    numbered = {str(number): name for number, name in enumerate(places, 1)}
    if name := numbered.get(typed.removeprefix("#")):
        return name
    if not matches(typed, places, lambda name: (name,)):
        company = [name for name, people in places.items() if among(turn, typed, people)]
        if len(company) == 1:
            return company[0]
    return choose_word(typed, places, "place")


@command("places", needs=(logged_in,), aliases=("+places", "+place"), yields_to_exits=True)
def list_places(turn: Turn) -> None:
    """List the places to sit in this room, and who is at each."""
    room = _require_places(turn.get(Room, turn.place))
    rows = [
        (number, name, max(room.places[name] - len(people), 0), listed(one.name for one in people))
        for number, (name, people) in enumerate(seating(turn, room).items(), 1)
    ]
    turn.tell(table(("#", "Place", "Free", "Who"), rows))


@command(
    "sit at <where:place>",
    "sit with <where:person>",
    "sit <where:place>",
    needs=(logged_in, in_person),
    aliases=("join", "+place/join"),
)
def sit(turn: Turn, where: str) -> None:
    """Take a seat: `sit bar`, `sit 2` or `sit with Bo`. You still hear the room, and can talk with `tt`."""
    me, room, place = turn.me, turn.here, find_place(turn, where)
    if not turn.sees(None, me):
        raise Refused("A table is shown who hears it, and you are hidden. Stop hiding first.")
    if place == place_of(turn, me):
        raise Refused(f"You are already at {place}.")
    if len(seating(turn, room)[place]) >= room.places[place]:
        raise Refused(f"There is no free seat at {place}.")
    turn.add(Seat(me.id, room.id, place))
    turn.show(SITS, place=place)


@command("stand [up]", needs=(logged_in, in_person), aliases=("depart", "+place/leave"), yields_to_exits=True)
def stand(turn: Turn) -> None:
    """Leave your seat. Walking out does the same."""
    if not (place := place_of(turn, turn.me)):
        raise Refused("You are not at any place.")
    turn.delete(turn.get(Seat, turn.me.id))
    turn.show(STANDS, place=place)
