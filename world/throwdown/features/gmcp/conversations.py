"""The channels and the scenes from afar that a character is in, each with its address, kept up to date."""

from collections.abc import Iterable

from throwdown.engine import CONVERSATIONS, Character, RemotePresence, Session, Turn, asked_by_name, plain
from throwdown.features.channels import Channel
from throwdown.features.gmcp.subscriptions import push
from throwdown.features.messaging import listeners
from throwdown.features.scenes import SCENES_BY_FOLLOWER, Scene


def send(turn: Turn, sessions: Iterable[int]) -> None:
    if wanting := [session for session in sessions if asked_by_name(turn, session, CONVERSATIONS)]:
        channels = [(one, listeners(turn, one)) for one in sorted(turn.all(Channel), key=lambda one: one.id)]
        for session in wanting:
            if me := turn.find(Character, turn.get(Session, session).character):
                heard = [{"address": one.address, "name": one.name} for one, who in channels if me.id in who]
                push(turn, session, CONVERSATIONS, _scenes_from_afar(turn, me) + heard)


def _scenes_from_afar(turn: Turn, me: Character) -> list[dict[str, str]]:
    return [
        {"address": scene.address, "name": plain(scene.title) or f"Scene {scene.id}"}
        for scene in turn.where(SCENES_BY_FOLLOWER, me.id)
        if scene.room != me.room and me.id in _afar(turn.find(RemotePresence, scene.room))
    ]


def _afar(remote: RemotePresence | None) -> frozenset[int]:
    return remote.players | remote.watchers if remote else frozenset()


def remote_presence_changed(turn: Turn, old: RemotePresence | None, new: RemotePresence | None) -> None:
    send(turn, turn.presence.sessions_of(_afar(old) ^ _afar(new)))


def scene_changed(turn: Turn, old: Scene | None, new: Scene | None) -> None:
    if old and new and old.title != new.title:
        send(turn, turn.presence.sessions_of(_afar(turn.find(RemotePresence, new.room))))


def character_changed(turn: Turn, old: Character | None, new: Character | None) -> None:
    rooms = (old.room, new.room) if old and new and old.room != new.room else ()
    if new and any(new.id in _afar(turn.find(RemotePresence, room)) for room in rooms):
        send(turn, turn.presence.sessions(new.id))
