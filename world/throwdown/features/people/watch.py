"""Hearing when friends come and go."""

import attrs

from throwdown.engine import (
    Character,
    Index,
    Kind,
    Mark,
    Message,
    Players,
    Refused,
    Switch,
    Turn,
    command,
    counted,
    lines,
    listed,
    playing,
)
from throwdown.features.people.profiles import PeopleLimits, profile_of, update_profile
from throwdown.features.safety import has_blocked

WATCH = Mark("<Watch>")


@attrs.frozen
class WatchList:
    id: int  # the watcher
    watched: frozenset[int]


WATCH_LISTS_BY_WATCHED = Index(WatchList, lambda watching: watching.watched)


def _watched(turn: Turn) -> frozenset[int]:
    found = turn.find(WatchList, turn.me.id)
    return found.watched if found else frozenset()


def tell_watchers(turn: Turn, character: Character, news: str) -> None:
    """Tell a character's watchers that they came or went, except those in the room, who saw it."""
    if not profile_of(turn, character).watchable:
        return
    lists = turn.where(WATCH_LISTS_BY_WATCHED, character.id)
    watchers = (turn.get(Character, one.id) for one in lists if one.id in turn.presence.online)
    told = frozenset(
        one.id for one in watchers if one.room != character.room and not has_blocked(turn, character, one)
    )
    if told:
        turn.send(Message(f"{turn.mark(WATCH)} {character.name} {news}.", Kind.PRESENCE, character), told)


def forget(turn: Turn, character: Character) -> None:
    turn.delete(turn.find(WatchList, character.id))
    for watching in turn.where(WATCH_LISTS_BY_WATCHED, character.id):
        turn.change(watching, watched=watching.watched - {character.id})


@command("+watch [<who>]", needs=(playing,), aliases=("+watch/add", "+friends"))
def watch(turn: Turn, who: Players | None = None) -> None:
    """Be told when these characters connect and disconnect. Alone, see which of those you watch are on."""
    if who:
        watched = _watched(turn) | {one.id for one in who}
        if len(watched) > (most := turn.settings(PeopleLimits).watches):
            raise Refused(f"You can watch for {counted(most, 'character')} at most. +unwatch some first.")
        turn.add(WatchList(turn.me.id, watched))
        turn.tell(f"You are watching for {listed(one.name for one in who)}.")
        return
    people = sorted((turn.get(Character, key) for key in _watched(turn)), key=lambda one: one.name)
    on = ", ".join(one.name for one in people if turn.seems_online(one))
    off = ", ".join(one.name for one in people if not turn.seems_online(one))
    shown = lines(on and f"Connected: {on}", off and f"Not connected: {off}")
    turn.tell(shown or "You are watching for nobody. To start: +watch <who>")


@command("+unwatch <who>", needs=(playing,), aliases=("+watch/remove", "+watch/del"))
def unwatch(turn: Turn, who: Players) -> None:
    """Stop watching for these characters."""
    turn.add(WatchList(turn.me.id, _watched(turn) - {one.id for one in who}))
    turn.tell(f"You are not watching for {listed(one.name for one in who)}.")


@command("+watch/hide <hidden:on|off>", needs=(playing,))
def hide_from_watchers(turn: Turn, hidden: Switch) -> None:
    """Keep your own comings and goings from other people's watch lists."""
    update_profile(turn, watchable=not hidden)
    turn.tell(f"Watchers are {'not ' if hidden else ''}told when you come and go.")
