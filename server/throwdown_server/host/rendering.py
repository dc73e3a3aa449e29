"""Messages as the bytes that one kind of client is sent."""

import msgspec

from throwdown.engine import Data, Message, covers
from throwdown_server import http, telnet
from throwdown_server.host import html
from throwdown_server.host.style import Style
from throwdown_server.host.terminal import TRANSLITERATE, draw


class _WebMessage(msgspec.Struct, omit_defaults=True, gc=False):
    kind: str
    html: str = ""
    package: str = ""
    payload: object = None
    conversation: str = ""
    at: float = 0


def render(messages: list[Message], style: Style) -> bytes:
    if style.web:
        return http.text_frame(msgspec.json.encode([_for_web(message, style) for message in messages]))
    parts: list[bytes] = []
    texts = []
    for message in messages:
        if message.text:
            texts.append(draw(message.text, style))
        if style.gmcp and (data := message.data) and covers(style.modules, data.package):
            parts += _lines(texts, style), _gmcp(data)
            texts = []
    return b"".join([*parts, _lines(texts, style)]) if parts else _lines(texts, style)


def _for_web(message: Message, style: Style) -> _WebMessage:
    """A message for the web client. It leaves out the author, who may be hidden or anonymous."""
    drawn = _WebMessage(message.kind.name, html.draw(message.text))
    if style.conversations:
        drawn.conversation, drawn.at = message.conversation, message.at
    if data := message.data:
        drawn.package, drawn.payload = data.package, data.payload
    return drawn


def _gmcp(data: Data) -> bytes:
    payload = b"" if data.payload is None else b" " + msgspec.json.encode(data.payload)
    return telnet.gmcp_frame(data.package.encode() + payload)


def _lines(texts: list[str], style: Style) -> bytes:
    encoded = "\n".join([*texts, ""]).encode(style.encoding, TRANSLITERATE)
    return telnet.escape(encoded).replace(b"\n", b"\r\n")
