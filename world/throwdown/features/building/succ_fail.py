"""What an exit or a thing says when it is used: @succ, @fail, @drop and their @o forms."""

from throwdown.engine import Character, Command, Exit, Kind, Thing, Turn, Verbatim, command
from throwdown.features.building.attributes import attributes_of, edit_attribute
from throwdown.features.building.locks import lock_refusal
from throwdown.features.building.narration import Narrator
from throwdown.features.building.ownership import BUILD, ownership_of
from throwdown.features.building.targets import Target
from throwdown.features.rooms import Attempting, Dropped, Succeeded

_HELP = {
    "succ": "Set what someone sees as they take an exit or pick up a thing: `@succ Up=You climb.`",
    "osucc": "Set what others see then, after that person's name: `@osucc Up=climbs the ladder.`",
    "fail": "Set what someone sees when a lock stops them: `@fail Vault=It will not budge.`",
    "ofail": "Set what others see then, after that person's name: `@ofail Vault=rattles the door.`",
    "drop": "Set what someone sees as they come out of an exit, or drop a thing.",
    "odrop": "Set what others see then, after that person's name: `@odrop Up=climbs in from below.`",
}
_ALIASES = {"succ": "@success", "osucc": "@osuccess", "fail": "@failure", "ofail": "@ofailure"}
MESSAGES = tuple(_HELP)


def _setter(name: str) -> Command:
    def set_message(turn: Turn, what: Target, text: Verbatim = "") -> None:
        edit_attribute(turn, what, name, text)

    set_message.__doc__ = _HELP[name]
    aliases = _ALIASES.get(name, "").split()
    return command(f"@{name} <what>[=[<text>]]", needs=(BUILD,), aliases=aliases)(set_message)


COMMANDS = tuple(map(_setter, MESSAGES))


def _show(turn: Turn, what: Exit | Thing, name: str) -> None:
    values, me = attributes_of(turn, what.id), turn.me
    if name in values or f"o{name}" in values:
        owner = turn.find(Character, ownership_of(turn, what).owner)
        narrator = Narrator(what, owner, values.get, me, willing=True)
        narrator.send(turn, values.get(name, ""), frozenset((me.id,)))
        if seen := values.get(f"o{name}"):
            narrator.send(turn, f"{{name}} {seen}", turn.presence.in_room(me.room) - {me.id}, me.room)


def on_attempt(turn: Turn, event: Attempting) -> None:
    """A refused turn tells nobody else anything, so a lock with messages stops the attempt instead."""
    if (refusal := lock_refusal(turn, event.what)) is None:
        return
    values = attributes_of(turn, event.what.id)
    if "fail" not in values and "ofail" not in values:
        raise refusal
    event.stopped = True
    owner = turn.find(Character, ownership_of(turn, event.what).owner)
    if "fail" not in values or not Narrator(event.what, owner, values.get).reaches(turn, turn.me):
        turn.tell(str(refusal), Kind.REFUSAL)
    _show(turn, event.what, "fail")


def on_success(turn: Turn, event: Succeeded) -> None:
    _show(turn, event.what, "succ")


def on_drop(turn: Turn, event: Dropped) -> None:
    _show(turn, event.what, "drop")
