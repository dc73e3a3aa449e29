"""All that a client shows beside the text, sent whole when it starts to play."""

from throwdown.engine import Subscription, Turn
from throwdown.features.conflict import open_conflicts
from throwdown.features.gmcp import channels, room_info, vitals


def send_all(turn: Turn) -> None:
    if turn.find(Subscription, turn.session.id):
        room_info.send(turn, turn.me, (turn.session.id,))
        vitals.send(turn, turn.me, (turn.session.id,))
        channels.send(turn, (turn.session.id,))
        for data in open_conflicts(turn, turn.me):
            turn.tell("", data=data, session=turn.session.id)
