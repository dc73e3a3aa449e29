"""Telnet's framing, for whatever makes bytes for a client."""

IAC = b"\xff"
GMCP = 201


def escape(data: bytes) -> bytes:
    return data.replace(IAC, IAC + IAC)


def subnegotiation(option: int, data: bytes) -> bytes:
    return b"\xff\xfa%c%b\xff\xf0" % (option, escape(data))


def gmcp_frame(data: bytes) -> bytes:
    return subnegotiation(GMCP, data)
