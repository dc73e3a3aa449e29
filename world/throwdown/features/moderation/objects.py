"""The names and descriptions of characters, rooms, exits and things."""

from collections.abc import Iterator
from functools import partial

from throwdown.engine import Character, Object, Room, Turn, find_visible
from throwdown.features.moderation.offers import REMOVED, PublicText


def character_texts(turn: Turn, who: Character) -> Iterator[PublicText]:
    yield _description(turn, who)
    yield _aliases(turn, who, who.aliases)


def texts_in_sight(turn: Turn, place: str, _: str) -> Iterator[PublicText]:
    """Only what the actor could `look` at, so that this opens no room from afar."""
    what = find_visible(turn, place)
    if isinstance(what, Character) and what.account is not None:
        for one in character_texts(turn, what):
            yield PublicText(one.item, one.text, one.erase, what.id, what.name)
        return
    if what.name != (blank := f"{type(what).__name__} {what.id}"):
        yield PublicText("name", what.name, partial(turn.change, what, name=blank))
    yield _description(turn, what)
    if isinstance(what, Room):
        for name, text in what.details.items():
            yield PublicText(f"detail {name}", text, partial(_remove_detail, turn, what.id, name))
    else:
        yield _aliases(turn, what, what.aliases)


def _description(turn: Turn, what: Object) -> PublicText:
    text = "" if what.description == REMOVED else what.description
    return PublicText("description", text, partial(turn.change, what, description=REMOVED))


def _aliases(turn: Turn, what: Object, aliases: tuple[str, ...]) -> PublicText:
    return PublicText("aliases", ", ".join(aliases), partial(turn.change, what, aliases=()))


def _remove_detail(turn: Turn, room_id: int, name: str) -> None:
    room = turn.get(Room, room_id)
    turn.change(room, details={key: text for key, text in room.details.items() if key != name})
