"""What players are told."""

from enum import StrEnum

import attrs

from throwdown.engine.model import Character


class Kind(StrEnum):
    """The route that a message takes. Blocks, gags, logs and the web client go by it."""

    NOTICE = "notice"
    REFUSAL = "refusal"
    POSE = "pose"  # anything in character: say, pose, @emit
    ACTION = "action"  # the game describing what someone did
    PRESENCE = "presence"  # arriving, leaving, connecting
    OOC = "ooc"
    WHISPER = "whisper"
    PAGE = "page"
    CHANNEL = "channel"
    MAIL = "mail"
    POST = "post"
    INVITATION = "invitation"
    RULES = "rules"


@attrs.frozen
class Data:
    """The same news for a program: GMCP, or the web client. `payload` is anything that JSON can hold."""

    package: str
    payload: object


@attrs.define
class Message:
    text: str  # may be empty if there is data
    kind: Kind = Kind.NOTICE
    author: Character | None = None
    place: int | None = None  # the room, on the one wording of an event that is public there
    data: Data | None = None


@attrs.frozen
class Line:
    """One event, worded for each point of view. An empty wording is not sent."""

    actor: str = ""
    target: str = ""
    room: str = ""
    kind: Kind = Kind.ACTION
