"""Writing the log."""

import re

from throwdown.engine import Audience, Character, Kind, Message, Role, Turn, plain
from throwdown.features.scenes.model import LOG, SCENES_BY_ROOM, LogEntry, Scene
from throwdown.features.scenes.storage import take_part


def record(turn: Turn, message: Message, _: Audience) -> None:
    """Log a pose or a rules line. Unless it brings in someone new, that is one entry and nothing else."""
    for number in turn.ids(SCENES_BY_ROOM, message.place):
        if not message.text:
            return
        if turn.actor not in (scene := turn.get(Scene, number)).cast:
            _admit_actor(turn, scene, message)
        if author := message.author:
            entry = LogEntry(turn.now, author.id, message.text, message.kind is Kind.RULES, author.hidden)
        else:
            entry = LogEntry(turn.now, None, message.text, message.kind is Kind.RULES)
        turn.histories.add(LOG, number, entry)
        return  # a room has one scene


def _admit_actor(turn: Turn, scene: Scene, message: Message) -> None:
    """A guest will not be back to agree to sharing, and a list of participants must not show hidden staff."""
    actor = turn.find(Character, turn.actor)
    if actor is None or turn.place != scene.room or actor.role is Role.GUEST or actor.hidden:
        return
    # A rules line can be set off by someone who is no part of it, such as the unnamed caller of a pause.
    if message.kind is not Kind.RULES or re.search(
        rf"(?<!\w){re.escape(actor.name)}(?!\w)", plain(message.text)
    ):
        take_part(turn, scene, actor)
