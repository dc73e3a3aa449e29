"""One telnet connection that is read all the time, and may die at any moment."""

import asyncio
from contextlib import suppress
from itertools import count

IN_DOUBT = "before it ran your last line"
PATIENCE = 120  # seconds, and only a failing storm waits them out

_marks = count()


class Link:
    def __init__(self, reader, writer, hear):
        self._writer, self._unread = writer, asyncio.Queue()
        self._reading = asyncio.create_task(self._read(reader, hear))

    @classmethod
    async def open(cls, port, hear):
        """`hear` is given every line that arrives."""
        return cls(*await asyncio.open_connection("127.0.0.1", port, limit=1 << 20), hear)

    def send(self, line):
        self._writer.write(line.encode() + b"\r\n")

    async def ask(self, line, *, logging_in=False):
        """What came up to the end of the answer, and whether the line or its mark did not run."""
        self.send(line)
        mark, answer, in_doubt = self._mark(), [], False
        async with asyncio.timeout(PATIENCE):
            while (heard := await self._unread.get()) != mark:
                if heard is None or (logging_in and IN_DOUBT in heard):
                    raise ConnectionError
                if IN_DOUBT in heard:  # perhaps of the mark itself
                    mark, in_doubt = self._mark(), True
                answer.append(heard)
        return "\n".join(answer), in_doubt

    def drop(self):
        self._reading.cancel()
        self._writer.transport.abort()

    def _mark(self):
        mark = f"mark{next(_marks)}"
        self.send(f"think {mark}")
        return mark

    async def _read(self, reader, hear):
        with suppress(ConnectionError, asyncio.IncompleteReadError):
            while True:
                line = (await reader.readuntil(b"\r\n"))[:-2].decode(errors="replace")
                hear(line)
                self._unread.put_nowait(line)
        self._unread.put_nowait(None)
