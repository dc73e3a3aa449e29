"""The settings that the gateway reads, once, when the server starts."""

from typing import Annotated, ClassVar

import attrs
import msgspec

from throwdown.settings import Count

Port = Annotated[int, msgspec.Meta(ge=0, le=65535)]


@attrs.frozen
class Listing:
    SECTION: ClassVar[str] = "game"
    name: str


@attrs.frozen
class Network:
    SECTION: ClassVar[str] = "network"
    listen: tuple[str, ...]
    port: Port
    web_port: Port
    tls_port: Port
    certificate: str
    private_key: str


@attrs.frozen
class Web:
    SECTION: ClassVar[str] = "web"
    proxies: tuple[str, ...]
    origins: tuple[str, ...]


@attrs.frozen
class Limits:
    SECTION: ClassVar[str] = "limits"
    flood: bool
    line_bytes: Count
    burst_lines: Count
    lines_per_second: Count
    input_bytes: Count
    output_bytes: Count
    connections: Count
    connections_per_address: Count
    stuck_seconds: Count
