"""The headers that every response carries, and WebSocket's framing."""

from email.utils import formatdate

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
# An SVG that is opened by itself is a document, which could otherwise run scripts as this site.
_SVG_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox"
_ALWAYS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # with no-referrer, a form would be posted with `Origin: null`
    "Cache-Control": "no-cache",
}
PLAIN_TEXT = "text/plain; charset=utf-8"


def with_usual_headers(headers: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """A response's own header replaces the usual one of that name."""
    own = {name.lower() for name, _ in headers}
    usual = {"Date": formatdate(usegmt=True), **_ALWAYS}
    if any(name.lower() == "content-type" and value.startswith("image/svg") for name, value in headers):
        usual["Content-Security-Policy"] = _SVG_POLICY
    return [*((name, value) for name, value in usual.items() if name.lower() not in own), *headers]


def split_frames(data: bytes) -> list[bytes]:
    """Whole frames from `text_frame`, apart again. A lone frame is not copied."""
    frames, start = [], 0
    while start < len(data):
        size, body = data[start + 1], start + 2
        if size >= 126:
            body += 2 if size == 126 else 8
            size = int.from_bytes(data[start + 2 : body])
        frames.append(data[start : body + size])
        start = body + size
    return frames


def text_frame(data: bytes) -> bytes:
    """A server's frames are unmasked (RFC 6455), so one frame serves a whole audience."""
    size = len(data)
    if size < 126:
        return b"\x81%c%b" % (size, data)
    return b"\x81\x7e" + size.to_bytes(2) + data if size < 65536 else b"\x81\x7f" + size.to_bytes(8) + data
