"""Getting people into one room. Nobody is moved except by their own command."""

import attrs

from throwdown.engine import (
    MINUTE,
    Character,
    Kind,
    Message,
    Players,
    Refused,
    Room,
    Turn,
    choose,
    command,
    link,
    listed,
    logged_in,
    playing,
)
from throwdown.features.accounts import CharacterDeleted
from throwdown.features.rooms import move
from throwdown.features.safety import blocks_between
from throwdown.features.scenes.model import SCENE, Scene, SceneJoined, SceneSettings, scene_in
from throwdown.features.scenes.recall import as_seen
from throwdown.features.scenes.storage import Numbered, announce, audience, own, reads_after, save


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


def _invite(turn: Turn, guest: Character, text: str) -> bool:
    """Whether it got through. The host is not told, or they would learn of a block."""
    return bool(turn.send(Message(text, Kind.INVITATION, turn.me), frozenset([guest.id])))


def _let_in(turn: Turn, scene: Scene, host: int, guests: list[Character]) -> Scene:
    """They may read as much of the log as their host may."""
    invited = dict.fromkeys((guest.id for guest in guests), scene.cast[host].reads_after) | scene.invited
    if len(invited) > (most := turn.settings(SceneSettings).participants):
        raise Refused(f"A scene can have {most} invitations, and that would make more.")
    return save(turn, attrs.evolve(scene, invited=invited))


@command("+meetme <guests:who>", needs=(playing,), aliases=("+summon",))
def meetme(turn: Turn, guests: Players) -> None:
    """Invite people to come straight to you. Each decides, and the offer stands while you stay here."""
    me, lapses = turn.me, turn.now + turn.settings(SceneSettings).invitation_minutes * MINUTE
    join, decline = link(f"+meetme/join {me.name}"), link(f"+meetme/decline {me.name}")
    scene = scene_in(turn, me.room)
    for guest in guests:
        if not turn.seems_online(guest):
            raise Refused(f"{guest.name} is not connected.")
        if guest.room == me.room:
            raise Refused("You are already here." if guest.id == me.id else f"{guest.name} is already here.")
        place = as_seen(turn, scene, guest).place if scene and scene.temporary else turn.here.name
        if _invite(turn, guest, f"{me.name} invites you to {place}: {join} or {decline}"):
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


@command("+meetme/join [<name:who>]", needs=(logged_in,), aliases=("+meetme/accept", "+join"))
def accept(turn: Turn, name: str = "") -> None:
    """Accept an invitation, and go to whoever sent it."""
    host = _answer(turn, name)
    if (scene := scene_in(turn, host.room)) and scene.private and host.id in scene.cast:
        _let_in(turn, scene, host.id, [turn.me])
    move(turn, turn.me, turn.get(Room, host.room))


@command("+meetme/decline [<name:who>]", needs=(logged_in,))
def decline(turn: Turn, name: str = "") -> None:
    """Turn an invitation down."""
    host = _answer(turn, name)
    turn.notify(host.id, f"{turn.me.name} declines your invitation.")
    turn.tell(f"You decline the invitation from {host.name}.")


@command("+scene/invite <guests:who>", needs=(playing,))
def invite(turn: Turn, guests: Players) -> None:
    """Let people into your private scene: they can see it in `+scenes`, join it and catch up on it."""
    scene, reached = own(turn), []
    for guest in guests:
        seen, join = as_seen(turn, scene, guest), link(f"+scene/join {scene.id}")
        if _invite(turn, guest, f"{turn.me.name} invites you to {seen.label}, in {seen.place}: {join}"):
            reached.append(guest)
    _let_in(turn, scene, turn.me.id, reached)
    news = f"{turn.mark(SCENE, scene.id)} {turn.me.name} invites {listed(guest.name for guest in guests)}."
    turn.send(Message(news, Kind.ACTION, turn.me), audience(turn, scene))


@command("+scene/join <scene:number>", needs=(logged_in,))
def join(turn: Turn, scene: Numbered) -> None:
    """Go to a scene in a temporary room, if it is open or you belong in it. Otherwise, see where it is."""
    if scene.ended is not None:
        raise Refused(f"Scene {scene.id} has ended.")
    if reads_after(scene, turn.me.id) is None:
        raise Refused(f"Scene {scene.id} is private. One of its participants can +scene/invite you.")
    if scene.room == turn.me.room and turn.me.id in scene.joined:
        raise Refused("You are already there. +repose catches you up, and a pose makes you a participant.")
    if not scene.temporary and scene.room != turn.me.room:  # a jump would get round the locks on the way
        raise Refused(
            f"Scene {scene.id} is in {scene.place}. Walk there, or ask someone in it to +meetme you."
        )
    scene = save(turn, attrs.evolve(scene, joined=scene.joined | {turn.me.id}))
    turn.emit_event(SceneJoined(scene, turn.me))
    if scene.room == turn.me.room:
        announce(turn, scene, f"{turn.me.name} joins the scene.")
    else:
        move(turn, turn.me, turn.get(Room, scene.room))
