"""The web port without a browser: plain requests, and the game's socket."""

import http.client
import json
from contextlib import closing

from wsproto.frame_protocol import FrameProtocol, Opcode


def fetch(server, path, method="GET", tls=None, body=None, **headers):
    """A response, with its `text`."""
    connection = (
        http.client.HTTPSConnection("localhost", server.ports["https"], context=tls)
        if tls
        else http.client.HTTPConnection("127.0.0.1", server.ports["http"])
    )
    with closing(connection):
        connection.request(method, path, body, headers={k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        response.text = response.read().decode()
    return response


def handshake(**headers):
    fields = {
        "Host": "localhost",
        "Upgrade": "websocket",
        "Connection": "Upgrade",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    } | {name.replace("_", "-"): value for name, value in headers.items()}
    return "\r\n".join(["GET /socket HTTP/1.1", *map(": ".join, fields.items()), "", ""]).encode()


class Socket:
    def __init__(self, server, tls=None, **headers):
        self.client = server.connect("https" if tls else "http", tls=tls)
        self.client.write(handshake(**headers))
        self.status = int(self.client.expect_bytes(b"\r\n\r\n").split()[1])
        self.frames = FrameProtocol(client=True, extensions=[])
        self.close_code = None
        self._text, self._unread = "", []

    def send(self, *messages):
        """A string is a line, and bytes are GMCP."""
        self.client.write(b"".join(self.frames.send_data(message) for message in messages))

    def expect(self, wanted):
        """The messages up to the first whose JSON holds `wanted`."""
        seen = []
        while not (seen and wanted in json.dumps(seen[-1], ensure_ascii=False)):
            while not self._unread:
                assert self.client.unread or self.client._read(), f"Closed before {wanted!r}: {seen[-20:]}"
                self._take(self.client.unread)
            seen.append(self._unread.pop(0))
        return seen

    def ask(self, line, wanted):
        self.send(line)
        return self.expect(wanted)

    def expect_closed(self):
        self._take(self.client.expect_end())
        return self.close_code

    def _take(self, data):
        self.frames.receive_bytes(data)
        self.client.unread = b""
        for frame in self.frames.received_frames():
            if frame.opcode is Opcode.CLOSE:
                self.close_code = frame.payload[0]
            elif frame.opcode is Opcode.PONG:
                self._unread.append({"pong": bytes(frame.payload).decode()})
            elif frame.opcode is not Opcode.PING:
                self._text += frame.payload
                if frame.message_finished:
                    self._unread += json.loads(self._text)
                    self._text = ""
