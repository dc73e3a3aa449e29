"""Builds of Python, and systems, that lack Linux's own names."""

import sys

WITHOUT_NAMES = """
import socket
for name in ("TCP_KEEPIDLE", "TCP_KEEPINTVL", "TCP_KEEPCNT", "TCP_NOTSENT_LOWAT"):
    vars(socket).pop(name, None)
from throwdown_server.cli.main import main
main()
"""


def test_the_tuning_of_sockets_is_optional(serve):
    serve(program=[sys.executable, "-c", WITHOUT_NAMES]).create("Ada").ask(":waves.", "Ada waves.")
