"""Who a turn acts for."""

import attrs

from throwdown.engine.messages import Message


@attrs.define
class Caller:
    """A player on a connection, a web form's sender, someone that a GM acts for, or for a timer, nobody."""

    character: int | None = None
    session: int | None = None
    place: int | None = None  # the room that they act in, if they are not standing in it
    address: str = ""  # of a caller with no session
    login: int | None = None  # the portal login that they came by
    sender: int | None = None  # the character whose form this is, even while they act as another
    replies: list[Message] = attrs.Factory(list)  # what `turn.tell` said to a caller with no session
