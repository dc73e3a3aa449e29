"""One run of a trigger, and what its author's powers allow it."""

import attrs

from throwdown.engine import Character, Room, Thing, Turn
from throwdown.features.building import Built, controls, is_welcome, tagged
from throwdown.features.scenes import TemporaryRoom
from throwdown.features.triggers.model import CHOSEN, Trigger, TriggerFault, TriggerStep, words_of
from throwdown.features.triggers.object_names import built, room_of


class Halt(Exception):
    """A trigger stops early, through no mistake of its author's. The text is for the trace."""


def names_thing(verb: str, thing: Thing) -> bool:
    return not set(verb.split()[1:]).isdisjoint(words_of(thing.name))


@attrs.define
class Firing:
    turn: Turn
    what: Built
    trigger: Trigger
    actor_id: int | None = None
    depth: int = 0
    total: int = 0  # of its last roll
    success: bool = False
    waited: bool = False
    answered: bool = False  # the actor has seen something happen
    stopped: bool = False  # the use that set it off must not go ahead

    @property
    def room(self) -> Room:
        return self.turn.get(Room, room_of(self.turn, built(self.turn, self.what.id) or self.what))

    @property
    def author(self) -> Character | None:
        return self.turn.find(Character, self.trigger.author)

    @property
    def actor(self) -> Character | None:
        return self.turn.find(Character, self.actor_id)

    @property
    def willing(self) -> bool:
        return self.trigger.event in CHOSEN and not self.waited

    def may_change(self, what: Built) -> bool:
        if self.trigger.author is None:
            return True
        return (author := self.author) is not None and controls(self.turn, what, author)

    def actor_in_reach(self) -> Character | None:
        """The actor, unless they have gone offline, or to a room that is not the author's."""
        actor = self.actor
        if actor is None or (actor.id not in self.turn.presence.online and actor.id != self.turn.actor):
            return None
        return (
            actor if actor.room == self.room.id or self.may_change(self.turn.get(Room, actor.room)) else None
        )

    def target(self, step: TriggerStep) -> Built:
        if (what := built(self.turn, step.target)) is None:
            raise TriggerFault(f"#{step.target} is gone.")
        if not self.may_change(what):
            raise TriggerFault(f"{tagged(what)} is not its author's to change.")
        return what

    def destination(self, step: TriggerStep) -> Room:
        turn = self.turn
        if (room := turn.find(Room, step.room)) is None:
            raise TriggerFault(f"Room #{step.room} is gone.")
        if self.trigger.author is not None and not (self.author and is_welcome(turn, room, self.author)):
            raise TriggerFault(f"{tagged(room)} is neither public nor its author's.")
        if room.flags & {"private", "personal"} or turn.find(TemporaryRoom, room.id):
            raise TriggerFault(f"{tagged(room)} is private, and no trigger sends anyone there.")
        return room

    def answers_to(self, verb: str) -> bool:
        """Outside its author's rooms, a thing answers only to a verb that names it, such as "rub lamp".

        Otherwise a gift could take a slip such as "hi" for its carrier's choice to roll or to be moved.
        """
        what = self.what
        if not isinstance(what, Thing) or self.may_change(self.room):
            return True
        return not what.hidden and names_thing(verb, what)

    def why_idle(self) -> str:
        """Why it cannot run at all. Empty if it can."""
        if not self.may_change(self.what):
            return f"Its author can no longer change this. To take over: @trigger/adopt #{self.what.id}"
        if self.trigger.event in (*CHOSEN, "look", "change") or not isinstance(self.what, Thing):
            return ""
        # Otherwise a gift, or a thing left in someone's room, would be a way to watch them.
        room = self.turn.find(Room, self.what.holder)
        return (
            ""
            if room and self.may_change(room)
            else "A thing notices only while it lies in its author's room."
        )
