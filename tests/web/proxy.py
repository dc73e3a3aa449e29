"""A bad link: a loopback proxy in front of a test's own server, which stalls, cuts and delays."""

import socket
import threading
import time
from contextlib import suppress


class BadLink:
    def __init__(self, port):
        self.port, self.delay, self.down = port, 0, False
        self.stalled = set()  # of "up" and "down". What is sent that way is lost when the link is cut
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self.ports = {"http": self._listener.getsockname()[1]}
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self, *, stay_down=False):
        self.down = stay_down
        sockets, self._sockets = self._sockets, []
        for each in sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
        self.stalled = set()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut(stay_down=True)

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                self._sockets.append(near)
                try:
                    if self.down:
                        raise ConnectionRefusedError
                    far = socket.create_connection(("127.0.0.1", self.port))
                except OSError:
                    near.close()
                    continue
                self._sockets.append(far)
                for ends in ((near, far, "up"), (far, near, "down")):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target, way):
        lossy = False  # once bytes are lost, nothing may follow them
        with suppress(OSError):
            while data := source.recv(65536):
                time.sleep(self.delay)
                lossy = lossy or way in self.stalled
                if not lossy:
                    target.sendall(data)
            target.shutdown(socket.SHUT_WR)
