"""Starts a host process. Nothing here imports Twisted, so the first host can load while the gateway does."""

import os
import signal
import socket
import subprocess
import sys

import attrs

from throwdown_server.wire import Launch, frame

COMMAND = [sys.executable, "-P", "-m", "throwdown_server.host"]
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
# Otherwise glibc learns from the first password hash to keep blocks of that size, 19 MB, for good.
_ALLOCATOR = {"MALLOC_MMAP_THRESHOLD_": str(4 << 20), "MALLOC_TRIM_THRESHOLD_": str(4 << 20)}


@attrs.frozen
class Child:
    process: subprocess.Popen[bytes]
    socket: socket.socket  # its standard input and output


@attrs.frozen
class Launcher:
    launch: Launch
    lock: int  # shared, so that the folder stays locked until a host that outlives its gateway has gone

    def __call__(self) -> Child:
        ours, theirs = socket.socketpair()
        with theirs:
            ours.sendall(frame([self.launch]))
            wire, env = theirs.fileno(), _ALLOCATOR | os.environ
            # The child inherits this mask, so Ctrl-C cannot reach it before it is ready to ignore one.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
            try:
                process = subprocess.Popen(COMMAND, stdin=wire, stdout=wire, env=env, pass_fds=[self.lock])
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, before)
            return Child(process, ours)
