"""Getting people into one room. Nobody is moved except by their own command."""

import attrs

from throwdown.engine import (
    MINUTE,
    Character,
    Players,
    Refused,
    Room,
    Turn,
    choose,
    command,
    find_player,
    in_person,
    link,
    listed,
    logged_in,
    matches,
    names_of,
    playing,
)
from throwdown.features.accounts import CharacterDeleted
from throwdown.features.rooms import move
from throwdown.features.safety import blocks_between
from throwdown.features.scenes.join_leave import send_invitation, with_invited
from throwdown.features.scenes.membership import is_removed, require_not_removed
from throwdown.features.scenes.model import SceneSettings, scene_in
from throwdown.features.scenes.recall import as_seen
from throwdown.features.scenes.storage import save


@attrs.frozen
class Invitation:
    host: int
    room: int
    lapses: float


@attrs.frozen
class Invitations:
    """A character's open invitations: one from each host at most."""

    id: int
    waiting: tuple[Invitation, ...]


def _waiting(turn: Turn, guest: Character) -> dict[Character, Invitation]:
    """An invitation holds while its host is still where they made it, so it opens no other door."""
    kept = turn.find(Invitations, guest.id)
    return {
        host: one
        for one in (kept.waiting if kept else ())
        if (host := turn.find(Character, one.host))
        and host.id in turn.presence.in_room(one.room)
        and one.lapses > turn.now
        and not blocks_between(turn, host, guest)
    }


def _keep(turn: Turn, guest: Character, waiting: dict[Character, Invitation]) -> None:
    if waiting:
        turn.add(Invitations(guest.id, tuple(waiting.values())))
    else:
        turn.delete(turn.find(Invitations, guest.id))


def forget(turn: Turn, event: CharacterDeleted) -> None:
    _keep(turn, event.character, {})


def _require_elsewhere(turn: Turn, other: Character) -> None:
    if not turn.seems_online(other):
        raise Refused(f"{other.name} is not connected.")
    if other.room == turn.me.room:
        raise Refused("You are already here." if other.id == turn.actor else f"{other.name} is already here.")


@command("+meetme <guests:who>", needs=(playing, in_person), aliases=("+summon",))
def meetme(turn: Turn, guests: Players) -> None:
    """Invite people to come straight to you. Each decides, and the offer stands while you stay here."""
    me, lapses = turn.me, turn.now + turn.settings(SceneSettings).invitation_minutes * MINUTE
    join, decline = link(f"+meetme/join {me.name}"), link(f"+meetme/decline {me.name}")
    scene = scene_in(turn, me.room)
    for guest in guests:
        _require_elsewhere(turn, guest)
        place = as_seen(turn, scene, guest).place if scene and scene.temporary else turn.here.name
        if send_invitation(turn, guest, f"{me.name} invites you to {place}: {join} or {decline}"):
            _keep(turn, guest, _waiting(turn, guest) | {me: Invitation(me.id, me.room, lapses)})
    turn.tell(f"You invite {listed(guest.name for guest in guests)} to join you.")


def _answer(turn: Turn, name: str) -> Character:
    if not (waiting := _waiting(turn, turn.me)):
        raise Refused("You have no invitation. One lapses after a while, or when its sender moves on.")
    if not name and len(waiting) > 1:
        raise Refused(f"Whose invitation: {listed((host.name for host in waiting), 'or')}? Add the name.")
    host = choose(name, waiting, "inviter") if name else next(iter(waiting))
    del waiting[host]
    _keep(turn, turn.me, waiting)
    return host


@command("+meetme/join [<name:who>]", needs=(logged_in, in_person), aliases=("+meetme/accept", "+join"))
def accept(turn: Turn, name: str = "") -> None:
    """Accept an invitation, and go to whoever sent it. If they have sent none, this asks for one."""
    if name and not matches(name, _waiting(turn, turn.me), names_of):
        _ask(turn, find_player(turn, name))
        return
    host = _answer(turn, name)
    if (scene := scene_in(turn, host.room)) and scene.temporary:
        require_not_removed(turn, scene)
    if scene and host.id in scene.active and not is_removed(scene, turn.me):
        after = scene.cast[host.id].reads_after if scene.private else scene.open_after
        save(turn, with_invited(turn, scene, [turn.me], after))
    move(turn, turn.me, turn.get(Room, host.room))


def _ask(turn: Turn, host: Character) -> None:
    me = turn.me
    _require_elsewhere(turn, host)
    send_invitation(turn, host, f"{me.name} asks to join you: {link(f'+meetme {me.name}')} invites them.")
    turn.tell(f"You ask {host.name} to invite you over.")


@command("+meetme/decline [<name:who>]", needs=(logged_in,))
def decline(turn: Turn, name: str = "") -> None:
    """Turn an invitation down."""
    host = _answer(turn, name)
    turn.notify(host.id, f"{turn.me.name} declines your invitation.")
    turn.tell(f"You decline the invitation from {host.name}.")
