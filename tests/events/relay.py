"""A loopback relay in front of a test's own Redis, which can lose what passes through it."""

import asyncio
from contextlib import suppress


class Relay:
    """After `lose("request")` or `lose("reply")`, the next connection to carry one is cut in its place."""

    def __init__(self, port):
        self._port = port
        self._loses = None
        self._stays_down = False
        self._carriers = []
        self.down = False

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        await asyncio.gather(*self._carriers)

    def lose(self, what, *, stay_down=False):
        self._loses, self._stays_down = what, stay_down

    async def _connect(self, reader, writer):
        if self.down:
            writer.close()
            return
        self._carriers.append(asyncio.current_task())
        redis_reader, redis_writer = await asyncio.open_connection("127.0.0.1", self._port)
        await asyncio.gather(self._carry("request", reader, redis_writer), self._carry("reply", redis_reader, writer))

    async def _carry(self, what, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                if self._loses == what:
                    self._loses, self.down = None, self._stays_down
                    break
                writer.write(data)
        writer.close()
