"""A stage whose players have GMCP."""

import json
import re

from throwdown.testing import Stage
from throwdown.testing.stage import PASSWORD
from throwdown_server import wire

GMCP = wire.Negotiation(name="dumb", gmcp=True)
FRAME = re.compile(rb"\xff\xfa\xc9(.*?)\xff\xf0", re.DOTALL)


class Table(Stage):
    def agree(self, label, address="127.0.0.1"):
        """Connect, and agree to GMCP a moment later, as a real client does."""
        self.open(label, address=address)
        self.links[label].opened.negotiation = GMCP
        self.deliver(wire.Negotiated(self.links[label].opened.connection, GMCP))
        self.take(label)

    def enter(self, name, *modules):
        self.agree(name)
        if modules:
            self.say(name, "Core.Supports.Set", modules)
        self.type(name, f"create {name} {PASSWORD}")
        return dict(self.data(name))

    def say(self, label, package, payload=None):
        self.take(label)
        message = package if isinstance(package, bytes) else f"{package} {json.dumps(payload)}".encode()
        self.deliver(wire.Gmcp(self.links[label].opened.connection, message))
        return self.data(label)

    def data(self, label):
        frames = (frame.decode().partition(" ") for frame in FRAME.findall(self.received.pop(label, b"")))
        return [(name, json.loads(body) if body else None) for name, _, body in frames]

    def ticket(self, name):
        return self.enter(name, "Throwdown.Session 1")["Throwdown.Session"]["ticket"]

    def resume(self, label, ticket):
        self.agree(label)
        self.say(label, "Core.Supports.Set", ["Throwdown.Session 1"])
        return dict(self.say(label, "Throwdown.Session.Resume", {"ticket": ticket})).get("Throwdown.Session")
