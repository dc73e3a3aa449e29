"""What players are told."""

from typing import ClassVar

import attrs

from throwdown.engine.model import Character


@attrs.frozen(eq=False)
class Kind:
    """The route that a message takes. Blocks, gags, logs and the web client go by it.

    A plugin makes its own with `Kind("radio")`. Blocks and gags apply to it, and scenes do not log it.
    """

    name: str

    NOTICE: ClassVar["Kind"]
    REFUSAL: ClassVar["Kind"]
    POSE: ClassVar["Kind"]  # anything in character: say, pose, @emit
    ACTION: ClassVar["Kind"]  # the game describing what someone did
    PRESENCE: ClassVar["Kind"]  # arriving, leaving, connecting
    OOC: ClassVar["Kind"]
    WHISPER: ClassVar["Kind"]
    PAGE: ClassVar["Kind"]
    CHANNEL: ClassVar["Kind"]
    MAIL: ClassVar["Kind"]
    POST: ClassVar["Kind"]
    INVITATION: ClassVar["Kind"]
    RULES: ClassVar["Kind"]


for _name in filter(str.isupper, Kind.__annotations__):
    setattr(Kind, _name, Kind(_name.lower()))


@attrs.frozen
class Data:
    """A message's content for a program: GMCP, or the web client. `payload` is anything JSON can hold."""

    package: str
    payload: object


@attrs.define
class Message:
    """A text for `turn.send`. One with an `author` is subject to blocks and gags."""

    text: str  # may be empty if there is data
    kind: Kind = Kind.NOTICE
    author: Character | None = None
    place: int | None = None  # the room's id, if the message is public there
    data: Data | None = None
    origin: int | None = None  # the room, on an event's other wordings, to label them for those afar
    conversation: str = ""  # an address such as "channel:3", unless it belongs where the reader stands
    at: float = 0  # set when it is sent


@attrs.frozen
class Line:
    """One event, worded for each point of view. An empty wording is not sent."""

    actor: str = ""
    target: str = ""
    room: str = ""
    kind: Kind = Kind.ACTION
