"""The latest speech of each room, and whispers to each player, kept for `+report` and nothing else.

It is appended to in place, outside the journal, since a write for each pose would cost more than the pose.
So a planned stop carries it over, and a crash loses it.
"""

from collections import deque
from collections.abc import Iterator

import attrs

from throwdown.engine import Audience, Character, History, Message, Started, Turn
from throwdown.engine.events import Stopping
from throwdown.features.safety.evidence import Said
from throwdown.features.safety.settings import SafetyLimits

_MOST_PLACES = 2000

_Heard = tuple[float, int, str, str, Audience]  # when, the author's id and name, the text, and who heard


@attrs.frozen
class Overheard:
    id: int  # a room's; or, negated, that of the character who was whispered to
    lines: deque[_Heard]


@attrs.frozen
class _Saved:
    places: dict[int, list[_Heard]]


SAVED = History("safety.overheard", _Saved)


def in_public(turn: Turn, message: Message, to: Audience) -> None:
    if (room := message.place) is not None and (author := message.author):
        place = turn.find(Overheard, room) or _start(turn, room)
        place.lines.append((turn.now, author.id, author.name, message.text, to))


def in_private(turn: Turn, message: Message, to: Audience) -> None:
    if author := message.author:
        for listener in to - {author.id}:
            place = turn.find(Overheard, -listener) or _start(turn, -listener)
            place.lines.append((turn.now, author.id, author.name, message.text, to))


def _start(turn: Turn, place: int) -> Overheard:
    if len(places := turn.all(Overheard)) >= _MOST_PLACES:
        for stale in sorted(places, key=lambda one: one.lines[-1][0])[: _MOST_PLACES // 4]:
            turn.delete(stale)
    return turn.add(Overheard(place, deque(maxlen=turn.settings(SafetyLimits).report_lines)))


def room_speech(turn: Turn, reporter: Character, accused: Character | None) -> Iterator[Said]:
    """What the reporter heard and said in rooms where they heard the accused, or with none named, in any."""
    me = reporter.id
    for place in turn.all(Overheard):
        if place.id > 0:
            heard = [line for line in place.lines if me in line[4] or line[1] == me]
            if accused is None or any(line[1] == accused.id for line in heard):
                yield from map(_said, heard)


def whispers(turn: Turn, reporter: Character, accused: Character) -> Iterator[Said]:
    for speaker, listener in ((accused, reporter), (reporter, accused)):
        if place := turn.find(Overheard, -listener.id):
            yield from (_said(line) for line in place.lines if line[1] == speaker.id)


def _said(line: _Heard) -> Said:
    when, _, name, text, _ = line
    return Said(when, f"[{name}] {text}")  # an @emit does not name its author


def save(turn: Turn, _: Stopping) -> None:
    if places := {place.id: list(place.lines) for place in turn.all(Overheard)}:
        turn.histories.add(SAVED, 0, _Saved(places))


def restore(turn: Turn, _: Started) -> None:
    for saved in turn.histories.page(SAVED, 0, limit=1):
        turn.histories.remove(SAVED, saved.id)
        for place, heard in saved.entry.places.items():
            _start(turn, place).lines.extend(heard)
