"""The things that triggers give and take. They are only names and descriptions, and never gear."""

import attrs

from throwdown.engine import OBJECTS, THINGS_BY_HOLDER, Character, Index, Thing, Turn, matches, names_of
from throwdown.features.accounts import CharacterDeleted
from throwdown.features.building import DestroyedObject, Ownership, forget_object, keep_destroyed
from throwdown.features.triggers.firing import Firing

MOST_PROPS = 30  # given to one character. One more, and their oldest vanishes


@attrs.frozen
class Prop:
    id: int  # the thing
    author: int | None  # of the trigger. Only their triggers recognise it, so another builder cannot forge it
    receiver: int


PROPS_BY_RECEIVER = Index(Prop, lambda prop: (prop.receiver,))


def give_prop(firing: Firing, to: Character, name: str, description: str) -> None:
    turn = firing.turn
    thing = turn.add(Thing(turn.next_id(OBJECTS), name, to.id, description=description))
    turn.add(Prop(thing.id, firing.trigger.author, to.id))
    for old in turn.where(PROPS_BY_RECEIVER, to.id)[:-MOST_PROPS]:
        _remove(turn, old)


def carried(firing: Firing, name: str) -> Thing | None:
    """One of the author's own things or props that the actor has. Whatever else they carry is private."""
    turn = firing.turn
    held = turn.where(THINGS_BY_HOLDER, firing.actor_id)
    for thing in matches(name, held, names_of, exact=True):
        if prop := turn.find(Prop, thing.id):
            if prop.author == firing.trigger.author:
                return thing
        elif (owned := turn.find(Ownership, thing.id)) and _is_authors(firing, owned):
            return thing
    return None


def _is_authors(firing: Firing, owned: Ownership) -> bool:
    author = firing.trigger.author
    return owned.owner == author or (author is not None and author in owned.granted)


def use_up(turn: Turn, thing: Thing) -> None:
    """A built thing can be brought back with @undestroy."""
    if prop := turn.find(Prop, thing.id):
        _remove(turn, prop)
    else:
        keep_destroyed(turn, DestroyedObject(thing.id, thing=thing))


def _remove(turn: Turn, prop: Prop) -> None:
    turn.delete(turn.find(Thing, prop.id))
    turn.delete(prop)
    forget_object(turn, prop.id)


def forget_props(turn: Turn, event: CharacterDeleted) -> None:
    for prop in turn.where(PROPS_BY_RECEIVER, event.character.id):
        _remove(turn, prop)
