"""Messages as the bytes that one kind of client is sent."""

import msgspec

from throwdown.engine import Message
from throwdown_server import telnet
from throwdown_server.host.style import Style
from throwdown_server.host.terminal import TRANSLITERATE, draw


def render(messages: list[Message], style: Style) -> bytes:
    parts, texts = [], []
    for message in messages:
        if message.text:
            texts.append(draw(message.text, style))
        if style.gmcp and (data := message.data):
            parts.append(_lines(texts, style))
            parts.append(telnet.gmcp_frame(data.package.encode() + b" " + msgspec.json.encode(data.payload)))
            texts = []
    parts.append(_lines(texts, style))
    return b"".join(parts)


def _lines(texts: list[str], style: Style) -> bytes:
    encoded = "\n".join([*texts, ""]).encode(style.encoding, TRANSLITERATE)
    return telnet.escape(encoded).replace(b"\n", b"\r\n")
