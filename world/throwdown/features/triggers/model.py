"""Triggers as they are stored, and their limits. docs/triggers.md states these figures."""

import re

import attrs

from throwdown.engine import Index, Turn, fold, plain

MOST_TRIGGERS = 100  # on one object
LONGEST_TRIGGER, LONGEST_CONDITION, MOST_STEPS, MOST_PHRASES = 2000, 200, 30, 10
SHORTEST_INTERVAL, LONGEST_WAIT = 10, 7 * 86400  # seconds
MOST_WORK = 300  # for one event and all that it sets off. A short step costs 1
DEEPEST = 8  # triggers set off by one another, even across waits
MOST_TIMERS = 500  # of one author

VERB, SAY, EVERY, CHANGE = "verb", "say", "every", "change"
ENTER, LEAVE, LOOK, USE, DROP = "enter", "leave", "look", "use", "drop"
CHOSEN = (VERB, USE, DROP)
"""The events in which the actor chose to handle the object. The others happen to whoever is near it."""

_WORD = re.compile(r"\w+")
_ARTICLES = frozenset(("a", "an", "the"))


@attrs.frozen
class TriggerStep:
    action: str
    texts: tuple[str, ...] = ()  # to show one of, at random
    formula: str = ""  # a condition, a value or dice
    name: str = ""  # an attribute, a thing to give or take, a difficulty, or whom to move
    target: int = 0  # the object that it changes
    room: int = 0
    seconds: float = 0


@attrs.frozen
class Trigger:
    number: int  # on its object
    author: int | None  # it has their powers. None is the game, for one from rooms.toml
    event: str
    steps: tuple[TriggerStep, ...]
    phrases: tuple[str, ...] = ()  # as `words_of` gives them; for a change, the attribute
    seconds: float = 0

    def has(self, *actions: str) -> bool:
        return any(step.action in actions for step in self.steps)

    @property
    def guards(self) -> bool:
        """It decides who may use its object, so if it cannot run, nobody may."""
        return self.event == USE and self.has("refuse", "take", "roll", "move")


@attrs.frozen
class Triggers:
    id: int  # the room, exit or thing
    items: tuple[Trigger, ...]


def _cues(triggers: Triggers) -> set[object]:
    """Each event, and with it each verb and the first word of each phrase that is listened for."""
    cues: set[object] = {one.event for one in triggers.items}
    for one in triggers.items:
        cues.update((one.event, text.split()[0] if one.event == SAY else text) for text in one.phrases)
    return cues


OBJECTS_BY_CUE = Index(Triggers, _cues)


class TriggerFault(Exception):
    """A mistake or a limit stopped a trigger. Its author is told, and the turn goes on."""


def triggers_on(turn: Turn, key: int) -> tuple[Trigger, ...]:
    return found.items if (found := turn.find(Triggers, key)) else ()


def numbered(turn: Turn, key: int, number: int) -> Trigger | None:
    return next((one for one in triggers_on(turn, key) if one.number == number), None)


def words_of(text: str) -> list[str]:
    """Without case, accents, punctuation or articles: `Pull the lever!` is `pull lever`."""
    return [word for word in _WORD.findall(fold(plain(text))) if word not in _ARTICLES]
