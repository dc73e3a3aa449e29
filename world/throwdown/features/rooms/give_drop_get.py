"""Handing things over."""

from typing import Annotated

from throwdown.engine import (
    THINGS_BY_HOLDER,
    Fits,
    Line,
    Nearby,
    Refused,
    Thing,
    Turn,
    among,
    choose,
    command,
    find_carried,
    hidden_called,
    in_person,
    matches,
    names_of,
    object_number,
    only,
    playing,
)
from throwdown.features.rooms.events import (
    Attempting,
    BeforeHandover,
    Dropped,
    HandedOver,
    InventoryItem,
    InventoryQuery,
    Succeeded,
)

HANDS_OVER = Line(
    actor="You give {item} to {target}.",
    target="{actor} gives you {item}.",
    room="{actor} gives {item} to {target}.",
)
DROPS = Line(actor="You drop {item}.", room="{actor} drops {item}.")
TAKES = Line(actor="You take {item}.", room="{actor} takes {item}.")


def _carried(turn: Turn) -> list[Thing | InventoryItem]:
    return [*turn.emit_event(InventoryQuery(turn.me.id)).packed, *turn.where(THINGS_BY_HOLDER, turn.me.id)]


def _is_carried(turn: Turn, typed: str) -> bool:
    return object_number(typed) is not None or bool(matches(typed, _carried(turn), names_of))


def _take_out(turn: Turn, typed: str) -> Thing:
    if object_number(typed) is not None:
        return find_carried(turn, typed)
    item = choose(typed, _carried(turn), "carried item")
    return item.unpack() if isinstance(item, InventoryItem) else item


InHand = Annotated[Thing, _take_out, Fits(_is_carried)]
"""Anything carried, unpacked if need be. The command must `hand` it on, or refuse."""


def hand(turn: Turn, thing: Thing, holder: int) -> None:
    turn.emit_event(BeforeHandover(thing, holder))
    turn.emit_event(HandedOver(turn.change(thing, holder=holder, hidden=False)))


@command("give <target>=<item>", "give <item> to <target>", needs=(playing, in_person))
def give(turn: Turn, target: Nearby, item: InHand) -> None:
    """Hand something that you carry to someone in the room."""
    if target.id == turn.me.id:
        raise Refused("You already have it.")
    if target.room != turn.me.room:
        raise Refused(f"{target.name} is here only from afar, so you cannot hand them anything.")
    hand(turn, item, target.id)
    turn.show(HANDS_OVER, target=target, item=item.shown)


@command("drop <item>", needs=(playing, in_person))
def drop(turn: Turn, item: InHand) -> None:
    """Leave something in the room, for anyone to take."""
    hand(turn, item, turn.me.room)
    turn.show(DROPS, item=item.shown)
    turn.emit_event(Dropped(item))


@command("get <item>", needs=(playing, in_person), aliases=("take",))
def get(turn: Turn, item: str) -> None:
    """Pick something up."""
    lying = [one for one in turn.where(THINGS_BY_HOLDER, turn.me.room) if not one.hidden]
    hidden = [one for one in hidden_called(turn, item) if isinstance(one, Thing)]
    thing = only(item, hidden or among(turn, item, lying), lying, "loose item")
    if turn.emit_event(Attempting(thing)).stopped:
        return
    hand(turn, thing, turn.me.id)
    turn.show(TAKES, item=thing.shown)
    turn.emit_event(Succeeded(thing))
