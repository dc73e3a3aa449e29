"""Those who take part in a room from afar."""

import re

import attrs

from throwdown.engine.text import BODY, OPEN, SpanType

_TAG = re.compile(f"{OPEN}{SpanType.MARK}[^{BODY}]*{BODY}<[^>]*> ")


@attrs.frozen
class RemotePresence:
    """A feature adds one to a room. `turn.audience` and `turn.visible_in` then include these characters."""

    id: int  # the room
    label: str  # such as "[In 12]", on each line that reaches someone who is not standing there
    players: frozenset[int] = frozenset()
    watchers: frozenset[int] = frozenset()  # they hear the room, and cannot be addressed in it
    offline_too: bool = False  # its players are there whether they are connected or not
    conversation: str = ""  # the address of those lines, such as "scene:12"

    def labelled(self, text: str) -> str:
        """The label follows a tag such as `<Rules #3>`, which clients' triggers expect first."""
        if _TAG.match(text):
            return _TAG.sub(lambda tag: f"{tag[0]}{self.label} ", text)
        return text and f"{self.label} {text}"
