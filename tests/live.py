"""A real `throwdown serve` and real sockets. Tests get them from the `server` and `serve` fixtures."""

import os
import re
import signal
import socket
import ssl
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

THROWDOWN = [str(Path(sys.executable).with_name("throwdown"))]
WIZARD_PASSWORD = "sesame-seed-bun"
PATIENCE = 30  # seconds, and only a failing test waits them out

_NOT_TEXT = re.compile(rb"\xff[\xfb-\xfe].|\xff\xfa.*?\xff\xf0|\x1b\[[0-9;]*m|\r", re.DOTALL)


def wait_for(condition, what="the condition"):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.01)
    return value


def is_running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


class Client:
    """A telnet client that answers no negotiation."""

    def __init__(self, port, host="127.0.0.1", tls: ssl.SSLContext | None = None):
        self.socket = socket.create_connection((host, port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_hostname="localhost")
        self.unread = b""

    def send(self, *lines):
        self.write("".join(f"{line}\r\n" for line in lines).encode())

    def write(self, data):
        self.socket.sendall(data)

    def expect_bytes(self, wanted):
        """Read through `wanted`, and return the bytes as they came."""
        start = 0
        while (at := self.unread.find(wanted, start)) < 0:
            start = max(0, len(self.unread) - len(wanted))
            assert self._read(), f"Closed before {wanted!r}, after {self.unread[-2000:]!r}"
        seen, self.unread = self.unread[: at + len(wanted)], self.unread[at + len(wanted) :]
        return seen

    def expect(self, wanted):
        """Read through the line that holds `wanted`; return the text, without colour or negotiation."""
        lines = [_text(self.expect_bytes(b"\r\n"))]
        while wanted not in lines[-1]:
            try:
                lines.append(_text(self.expect_bytes(b"\r\n")))
            except AssertionError as error:
                raise AssertionError(f"No {wanted!r} in:\n{''.join(lines)[-4000:]}") from error
        return "".join(lines)

    def ask(self, line, wanted):
        self.send(line)
        return self.expect(wanted)

    def expect_end(self):
        """Read until the server hangs up, and return the bytes as they came."""
        while self._read():
            pass
        return self.unread

    def expect_closed(self):
        return _text(self.expect_end())

    def close(self):
        self.socket.close()

    def _read(self):
        try:
            data = self.socket.recv(1 << 20)
        except ConnectionResetError:
            return False
        except TimeoutError:
            raise AssertionError(f"Nothing more came after {self.unread[-2000:]!r}") from None
        self.unread += data
        return bool(data)


def _text(data):
    return _NOT_TEXT.sub(b"", data).decode(errors="replace")


class Server:
    """One game folder, and whichever server is running it. `settings` are as for --set."""

    def __init__(self, folder, log_file, *settings, program=THROWDOWN, env=None):
        self.folder = folder
        self.settings = list(settings)
        self.env = {"THROWDOWN_WIZARD_PASSWORD": WIZARD_PASSWORD, **(env or {})}
        self.process = None
        self.ports = {}  # by scheme: telnet, telnets, http, https
        self._program = program
        self._log_file = log_file
        self._clients = []

    def launch(self):
        """Start the process without waiting for it, as for a start that should fail."""
        settings = ["network.port=0", "network.web_port=0", "network.tls_port=0", *self.settings]
        command = [*self._program, "serve", "--game", self.folder, *(f"--set={each}" for each in settings)]
        with self._log_file.open("w") as log:
            self.process = subprocess.Popen(
                command, stdout=log, stderr=log, env=os.environ | self.env, start_new_session=True
            )
        return self

    def start(self):
        self.launch()
        ready = self.expect_log(r"is ready at (.*)\n")[1]
        self.ports = {scheme: int(port) for scheme, port in re.findall(r"(\w+)://\S+:(\d+)", ready)}
        return self

    @property
    def port(self):
        return self.ports["telnet"]

    @property
    def log(self):
        """All that the latest start has printed."""
        return self._log_file.read_text()

    def expect_log(self, pattern):
        def found():
            exited = self.process.poll() is not None
            match = re.search(pattern, self.log)
            assert match or not exited, f"The server exited:\n{self.log}"
            return match

        return wait_for(found, f"{pattern!r} in the log")

    @property
    def pid(self):
        return self.process.pid

    @property
    def host_pids(self):
        """The oldest first. There are two during a restart."""
        children = []
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(FileNotFoundError, ProcessLookupError):
                fields = stat.read_text().rpartition(")")[2].split()
                if int(fields[1]) == self.pid and fields[0] != "Z":
                    children.append((int(fields[19]), int(stat.parent.name)))
        return [pid for _, pid in sorted(children)]

    def connect(self, scheme="telnet", **options):
        self._clients.append(Client(self.ports[scheme], **options))
        return self._clients[-1]

    def log_in(self, name, password="correct-horse", verb="connect"):
        """A client that is in the game, with everything up to now read."""
        client = self.connect()
        client.send(f"{verb} {name} {password}", "think logged-in")
        client.expect("logged-in")
        return client

    def create(self, name):
        return self.log_in(name, verb="create")

    def wizard(self):
        return self.log_in("Wizard", WIZARD_PASSWORD)

    def kill(self, *, host=True, gateway=True):
        """kill -9, and wait until whatever was killed is gone."""
        doomed = (self.host_pids if host else []) + ([self.pid] if gateway else [])
        for pid in reversed(doomed):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        wait_for(lambda: not any(map(is_running, doomed)), "the processes to die")
        self.process.poll()

    def wait(self):
        return self.process.wait(PATIENCE)

    def stop(self):
        """SIGTERM, and return the exit status."""
        self.process.terminate()
        return self.wait()

    def close(self):
        for client in self._clients:
            client.close()
        if self.process and self.process.poll() is None:
            os.killpg(self.pid, signal.SIGKILL)
            self.wait()
