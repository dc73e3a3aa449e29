"""HTTP's and WebSocket's framing, for whatever makes bytes for a browser."""

from collections.abc import Mapping
from http import HTTPStatus

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_ALWAYS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
PLAIN_TEXT = "text/plain; charset=utf-8"


def head(status: HTTPStatus, length: int, headers: Mapping[str, str]) -> bytes:
    fields = (f"{name}: {value}" for name, value in {**_ALWAYS, **headers, "Content-Length": length}.items())
    return "\r\n".join((f"HTTP/1.1 {status.value} {status.phrase}", *fields, "", "")).encode()


def text_frame(data: bytes) -> bytes:
    """A server's frames are unmasked (RFC 6455), so one frame serves a whole audience."""
    size = len(data)
    if size < 126:
        return b"\x81%c%b" % (size, data)
    return b"\x81\x7e" + size.to_bytes(2) + data if size < 65536 else b"\x81\x7f" + size.to_bytes(8) + data
