"""Handing things over."""

from throwdown.engine import THINGS_BY_HOLDER, Carried, Line, Nearby, Refused, Thing, Turn, command, playing
from throwdown.engine.arguments import among
from throwdown.engine.names import only
from throwdown.features.rooms.events import Handing

HANDS_OVER = Line(
    actor="You give {item} to {target}.",
    target="{actor} gives you {item}.",
    room="{actor} gives {item} to {target}.",
)
DROPS = Line(actor="You drop {item}.", room="{actor} drops {item}.")
TAKES = Line(actor="You take {item}.", room="{actor} takes {item}.")


def hand(turn: Turn, thing: Thing, holder: int) -> None:
    turn.announce(Handing(thing, holder))
    turn.change(thing, holder=holder)


@command("give <target>=<item>", "give <item> to <target>", needs=(playing,))
def give(turn: Turn, target: Nearby, item: Carried) -> None:
    """Hand something that you carry to someone in the room."""
    if target.id == turn.me.id:
        raise Refused("You already have it.")
    hand(turn, item, target.id)
    turn.show(HANDS_OVER, target=target, item=item)


@command("drop <item>", needs=(playing,))
def drop(turn: Turn, item: Carried) -> None:
    """Leave something in the room, for anyone to take."""
    hand(turn, item, turn.me.room)
    turn.show(DROPS, item=item)


@command("get <item>", needs=(playing,), aliases=("take",))
def get(turn: Turn, item: str) -> None:
    """Pick something up."""
    lying = turn.where(THINGS_BY_HOLDER, turn.me.room)
    thing = only(item, among(turn, item, lying), lying, "loose item")
    hand(turn, thing, turn.me.id)
    turn.show(TAKES, item=thing)
