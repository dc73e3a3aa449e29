"""A host that does as its clients say, faults included. `puppet.py serve ...` is a gateway that starts it."""

import os
import signal
import sys
import time
from pathlib import Path

from throwdown_server import wire


class Puppet:
    def __init__(self):
        self.results = wire.Results()
        self.opened = {}
        self.folder = Path()
        self.standing_by = False

    def reply(self, reply):
        sys.stdout.buffer.write(wire.frame(reply))
        sys.stdout.buffer.flush()

    def tell(self, text, *connections):
        self.results.writes.append((list(connections), f"{text}\r\n".encode()))

    def stumble(self, stage):
        """A file in the game folder, named for the stage, says how it goes wrong."""
        fault = self.folder / stage
        how = fault.read_text() if fault.exists() else ""
        if how == "fail":
            self.reply(wire.Failed(f"rooms.toml is broken at {stage}.\nMend it."))
        elif how == "hang":
            time.sleep(60)
        if how:
            sys.exit(3)

    def handle(self, event):
        match event:
            case wire.Launch(folder):
                self.folder = Path(folder)
                self.stumble("launch")
                self.results = wire.Ready()
            case wire.Begin(connections, setback):
                if not setback:
                    self.stumble("begin")
                self.opened, self.standing_by = {}, False
                for each in connections:
                    self.opened[each.opened.connection] = each.opened
                    self.tell(f"resumed {each.note.decode()}", each.opened.connection)
                if setback:
                    self.announce(wire.RestartFailure(setback))
            case wire.Opened(connection, address):
                self.opened[connection] = event
                self.tell(f"hello {address}", connection)
            case wire.Negotiated(connection, negotiation):
                self.opened[connection].negotiation = negotiation
            case wire.InputLine(connection, data) | wire.Gmcp(connection, data):
                self.obey(connection, *data.decode("latin-1").partition(" ")[::2])
            case wire.Notice(connection, text):
                self.tell(f"notice: {text}", connection)
            case _:
                self.announce(event)

    def announce(self, event):
        match event:
            case wire.Closed(connection):
                del self.opened[connection]
                self.tell("someone left", *self.opened)
            case wire.RestartFailure(reason):
                self.tell(f"restart failed: {reason}", *self.opened)
            case wire.Stop() if self.standing_by:
                sys.exit()
            case wire.Stop(restarting):
                self.tell("restarting" if restarting else "farewell", *self.opened)
                self.results.last = self.standing_by = True

    def obey(self, connection, verb, rest):
        results = self.results
        if verb == "park" and rest == str(os.getpid()):
            return self.tell("parked", connection)
        results.done.append(connection)
        actions = {
            "all": lambda: self.tell(rest, *self.opened),
            "fill": lambda: self.tell("x" * int(rest), *self.opened),
            "note": lambda: results.notes.update({connection: rest.encode()}),
            "players": lambda: setattr(results, "players", int(rest)),
            "negotiation": lambda: self.tell(self.opened[connection].negotiation, connection),
            "quit": lambda: results.close.append(connection),
            "restart": lambda: setattr(results, "restart", True),
            "shutdown": lambda: setattr(results, "shutdown", True),
            "crash": lambda: os._exit(3),
            "hang": lambda: time.sleep(60),
        }
        actions.get(verb, lambda: None)()
        return self.tell(f"ran {verb} {rest}".strip(), connection)

    def run(self):
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        frames = wire.event_frames()
        while data := os.read(0, 1 << 20):
            for batch in frames.feed(data):
                self.results = wire.Results()
                for event in batch:
                    self.handle(event)
                self.reply(self.results)


if __name__ == "__main__" and sys.argv[1:]:
    from throwdown_server.cli import main as cli
    from throwdown_server.gateway import child

    child.COMMAND = [sys.executable, __file__]
    cli.main()
elif __name__ == "__main__":
    Puppet().run()
