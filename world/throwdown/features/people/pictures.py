"""+picture: a character's pictures. They are uploaded on the portal, and the first is the portrait."""

from collections.abc import Iterator
from functools import partial
from urllib.parse import quote

import attrs

from throwdown.engine import (
    Character,
    KeyedTable,
    Player,
    Refused,
    Title,
    Turn,
    WebFile,
    command,
    lines,
    logged_in,
    playing,
    table,
)
from throwdown.features.moderation import PublicText
from throwdown.features.people.profiles import PeopleLimits, with_readable_profile
from throwdown.features.safety import blocked_by_name, for_display


@attrs.frozen
class Picture:
    number: int
    caption: str
    width: int
    height: int


@attrs.frozen
class Gallery:
    id: int  # the character
    pictures: tuple[Picture, ...] = ()
    last_number: int = 0  # counted for each character, or the numbers would hint at who shares an account


PICTURE_FILES = KeyedTable("core.picture_files", bytes)


def _file_key(character: int, number: int, size: str) -> str:
    return f"{character}:{number}:{size}"


def _gallery(turn: Turn, who: Character) -> Gallery:
    return turn.find(Gallery, who.id) or Gallery(who.id)


def shown_pictures(turn: Turn, who: Character) -> dict[str, Picture]:
    """By their paths, for someone who may read the profile."""
    pictures = () if blocked_by_name(turn, who) else _gallery(turn, who).pictures
    return {f"/characters/{quote(who.name)}/pictures/{one.number}": one for one in pictures}


def picture_file(turn: Turn, name: str, number: int, size: str = "large") -> WebFile | None:
    who = with_readable_profile(turn, name)
    if who is None or blocked_by_name(turn, who):
        return None
    body = PICTURE_FILES.get(turn, _file_key(who.id, number, size))
    return WebFile(body, "image/webp") if body else None


@command("portal/picture/add [<caption>]", needs=(playing,))
def add(turn: Turn, caption: Title = "") -> None:
    """Add the picture that the form carries."""
    gallery, most = _gallery(turn, turn.me), turn.settings(PeopleLimits).pictures
    if len(gallery.pictures) >= most:
        raise Refused(f"A character may have {most} pictures here, so that one was not added.")
    caption = for_display(turn, caption or turn.me.name)
    if turn.caller.picture is None:
        raise Refused("Choose a picture to upload.")
    encoded, number = turn.caller.picture(), gallery.last_number + 1
    PICTURE_FILES.put(turn, _file_key(gallery.id, number, "large"), encoded.large)
    PICTURE_FILES.put(turn, _file_key(gallery.id, number, "thumbnail"), encoded.thumbnail)
    picture = Picture(number, caption, encoded.width, encoded.height)
    turn.add(Gallery(gallery.id, (*gallery.pictures, picture), number))
    turn.tell(f"Picture {number} added.")


@command("+picture [<who>]", needs=(logged_in,), aliases=("+pictures",))
def list_pictures(turn: Turn, who: Player | None = None) -> None:
    """List a character's pictures, with where each is on the game's web site."""
    pictures = shown_pictures(turn, who or turn.me)
    rows = [(one.number, one.caption, path) for path, one in pictures.items()]
    listing = table(("Picture", "Caption", "On the web site"), rows) if rows else "There are no pictures."
    turn.tell(lines(listing, "" if who else "Add yours on the web site, at /profile."))


def _own(turn: Turn, number: int) -> Picture:
    for picture in _gallery(turn, turn.me).pictures:
        if picture.number == number:
            return picture
    raise Refused(f"You have no picture {number}. +picture lists yours.")


@command("+picture/portrait <number>", needs=(playing,))
def make_portrait(turn: Turn, number: int) -> None:
    """Choose the picture that is shown beside your name."""
    gallery, chosen = _gallery(turn, turn.me), _own(turn, number)
    turn.change(gallery, pictures=(chosen, *(one for one in gallery.pictures if one != chosen)))
    turn.tell(f"Picture {number} is your portrait.")


@command("+picture/remove <number>", needs=(playing,), aliases=("+picture/delete",))
def remove(turn: Turn, number: int) -> None:
    """Delete one of your pictures for good."""
    _delete(turn, turn.me, _own(turn, number))
    turn.tell(f"Picture {number} removed.")


def _delete(turn: Turn, who: Character, picture: Picture) -> None:
    for size in ("large", "thumbnail"):
        PICTURE_FILES.delete(turn, _file_key(who.id, picture.number, size))
    gallery = _gallery(turn, who)
    turn.change(gallery, pictures=tuple(one for one in gallery.pictures if one != picture))


def forget(turn: Turn, who: Character) -> None:
    for picture in _gallery(turn, who).pictures:
        _delete(turn, who, picture)
    turn.delete(turn.find(Gallery, who.id))


def picture_texts(turn: Turn, who: Character) -> Iterator[PublicText]:
    for one in _gallery(turn, who).pictures:
        yield PublicText(f"picture {one.number}", one.caption, partial(_delete, turn, who, one))
