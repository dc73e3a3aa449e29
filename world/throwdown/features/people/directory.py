"""/characters: everyone by name, a page at a time."""

from collections.abc import Iterator, Set
from heapq import heapify, heappop
from itertools import islice

import attrs

from throwdown.engine import PLAYERS_BY_NAME, Character, Key, Role, Turn, fold, names_of
from throwdown.features.people.lfrp import LookingForRp, hook_of
from throwdown.features.people.pictures import Picture, shown_pictures
from throwdown.features.people.profiles import PUBLISHED, shown_profile

_ON_A_PAGE = 36


@attrs.frozen
class DirectoryEntry:
    who: Character
    pronouns: str
    about: str
    online: bool
    pictures: dict[str, Picture]


def directory(turn: Turn, q: str = "", show: str = "", start: str = "") -> dict[str, object]:
    """`start` is the first name of the page, so that a late page costs no more than the first."""
    found = list(islice(_by_name(turn, fold(q), _among(turn, show), fold(start)), _ON_A_PAGE + 1))
    return {
        "entries": [_entry(turn, who) for _, who in found[:_ON_A_PAGE]],
        "following": found[-1][0] if len(found) > _ON_A_PAGE else "",
        "q": q,
        "show": show,
        "start": start,
    }


def _among(turn: Turn, show: str) -> Set[Key] | None:
    """None for everyone."""
    if turn.actor is None:
        return turn.ids(PUBLISHED, True)
    if show == "online":
        return {one.id for one in turn.online()}
    return turn.keys(LookingForRp) if show == "looking" else None


def _by_name(turn: Turn, wanted: str, among: Set[Key] | None, start: str) -> Iterator[tuple[str, Character]]:
    names = [
        name
        for name, ids in turn.entries(PLAYERS_BY_NAME).items()
        if name >= start and wanted in name and (among is None or not among.isdisjoint(ids))
    ]
    heapify(names)
    while names:
        for who in turn.where(PLAYERS_BY_NAME, name := heappop(names)):
            # The index has aliases too. Each character is listed once, under the first name that matches.
            first = next(one for one in map(fold, names_of(who)) if wanted in one)
            if name == first and who.role > Role.GUEST and (among is None or who.id in among):
                yield name, who


def _entry(turn: Turn, who: Character) -> DirectoryEntry:
    profile = shown_profile(turn, who)
    online = turn.actor is not None and turn.seems_online(who)
    return DirectoryEntry(
        who, profile.pronouns, hook_of(turn, who) or profile.doing, online, shown_pictures(turn, who)
    )
