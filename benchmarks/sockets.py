"""A websocket client that does as little as it can, so that the server is what gets measured."""

import asyncio
import socket
import struct
from collections.abc import Callable
from typing import TypeVar, cast

TEXT, PING, PONG = 0x81, 0x89, 0x8A
# A client must mask its frames, and a mask of zeros leaves the payload as it is.
MASKED, NO_MASK = 0x80, bytes(4)
UPGRADE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: c2x1Z2Zlc3QtYmVuY2gtMQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
SOCKET_IO = "/socket.io/?EIO=4&transport=websocket"
ENGINE_IO_PING, ENGINE_IO_PONG = b"2", b"3"

C = TypeVar("C", bound="Client")


def split_frames(data: bytes) -> tuple[list[tuple[int, bytes]], bytes]:
    """The first byte and the payload of each whole frame, and what is left over."""
    frames, at = [], 0
    while len(data) - at >= 2:
        size, start = data[at + 1], at + 2
        if size >= 126:
            start += 2 if size == 126 else 8
            size = int.from_bytes(data[at + 2 : start])
        if start + size > len(data):
            break
        frames.append((data[at], data[start : start + size]))
        at = start + size
    return frames, data[at:]


class Client(asyncio.Protocol):
    """Answers pings, and hands each text to `on_text`, which by default keeps it for `expect`."""

    def __init__(self) -> None:
        self.upgraded: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.on_text: Callable[[bytes], None] = self._keep
        self.unread = b""
        self._texts: asyncio.Queue[bytes] = asyncio.Queue()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        # Closing resets the connection, or ten thousand of them would hold their ports into the next run.
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))

    def data_received(self, data: bytes) -> None:
        data = self.unread + data
        if not self.upgraded.done():
            head, blank, rest = data.partition(b"\r\n\r\n")
            if not blank:
                self.unread = data
                return
            if head.startswith(b"HTTP/1.1 101"):
                self.upgraded.set_result(None)
            else:
                self.upgraded.set_exception(ConnectionError(head.decode()))
            data = rest
        frames, self.unread = split_frames(data)
        for kind, payload in frames:
            if kind == PING:
                self.send(payload, PONG)
            elif payload == ENGINE_IO_PING:
                self.send(ENGINE_IO_PONG)
            elif kind == TEXT:
                self.on_text(payload)

    def send(self, payload: bytes, kind: int = TEXT) -> None:
        size = len(payload)
        head = bytes((kind, MASKED | size)) if size < 126 else struct.pack("!BBH", kind, MASKED | 126, size)
        self._transport.write(head + NO_MASK + payload)

    async def expect(self, *starts: bytes) -> bytes:
        """The next text that begins in one of these ways."""
        while not (text := await self._texts.get()).startswith(starts):
            pass
        return text

    def close(self) -> None:
        self._transport.abort()

    def _keep(self, text: bytes) -> None:
        self._texts.put_nowait(text)


async def connect(make: Callable[[], C], port: int, path: str) -> C:
    transport, client = await asyncio.get_running_loop().create_connection(make, "127.0.0.1", port)
    transport.write(UPGRADE.format(path=path, port=port).encode())
    await client.upgraded
    return client


async def connect_socket_io(make: Callable[[], C], port: int, namespace: bytes = b"") -> C:
    client = await connect(make, port, SOCKET_IO)
    await client.expect(b"0")
    client.send(b"40" + namespace)
    await client.expect(b"40")
    return client
