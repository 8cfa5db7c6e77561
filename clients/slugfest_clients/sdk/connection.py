"""One websocket: matches replies to requests and queues pushes. It never reconnects."""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.frames import CloseCode

from slugfest_clients.errors import Refused, SlugfestError, Unreachable
from slugfest_clients.sdk.links import is_loopback, socket_url
from slugfest_server.messages import Message, Rejected, Request, ServerMessage, Update, Welcome

Reply = TypeVar("Reply", bound=Message)

MAX_FRAME_BYTES = 64 * 1024 * 1024
DECODER: msgspec.json.Decoder[ServerMessage] = msgspec.json.Decoder(ServerMessage)


def new_id() -> str:
    return secrets.token_urlsafe(12)


class Connection:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._pushes: asyncio.Queue[Update | Welcome | None] = asyncio.Queue()
        self._waiting: dict[asyncio.Future[ServerMessage], int] = {}
        """The size of each request that has no reply yet."""
        self._replies: dict[str, list[asyncio.Future[ServerMessage]]] = {}
        self._loss: str | None = None

    async def ask(self, request: Request) -> ServerMessage:
        """The reply, which may be `Rejected`. Raises `Unreachable` if the connection ends first."""
        if self._loss:
            raise Unreachable(self._loss)
        try:
            frame = msgspec.json.encode(request)
        except UnicodeEncodeError:
            raise Refused("bad_command", "That text is not valid Unicode.") from None
        reply: asyncio.Future[ServerMessage] = asyncio.get_running_loop().create_future()
        self._waiting[reply] = len(frame)
        self._replies.setdefault(request.id, []).append(reply)
        with suppress(ConnectionClosed):  # The reader fails every waiting request.
            await self._socket.send(frame, text=True)
        return await reply

    async def next_push(self) -> Update | Welcome:
        push = await self._pushes.get()
        if push is None:
            raise Unreachable(self._loss)
        return push

    async def read(self) -> None:
        try:
            while True:
                self._route(await self._socket.recv(decode=False))
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code == CloseCode.MESSAGE_TOO_BIG and self._waiting:
                # Sending it again would only close the next connection too.
                largest = max(self._waiting, key=self._waiting.__getitem__)
                fail(largest, Refused("too_large", "That is more than the server takes in one message."))
        finally:
            self._loss = "The connection to the server was lost."
            for reply in self._waiting:
                fail(reply, Unreachable(self._loss))
            self._pushes.put_nowait(None)

    def _route(self, frame: bytes) -> None:
        try:
            message = DECODER.decode(frame)
        except (ValueError, RecursionError):
            return  # A later server may push what this client does not know.
        if isinstance(message, Update) or (isinstance(message, Welcome) and message.id is None):
            self._pushes.put_nowait(message)
        elif message.id in self._replies:
            reply, *others = self._replies.pop(message.id)
            if others:
                self._replies[message.id] = others
            del self._waiting[reply]
            if not reply.done():
                reply.set_result(message)


def fail(reply: asyncio.Future[ServerMessage], error: SlugfestError) -> None:
    if not reply.done():
        reply.set_exception(error)


def expect(kind: type[Reply], reply: ServerMessage) -> Reply:
    if isinstance(reply, Rejected):
        raise Refused(reply.code, reply.message)
    if not isinstance(reply, kind):
        raise SlugfestError(f"The server replied with {type(reply).__name__} where {kind.__name__} was due.")
    return reply


@asynccontextmanager
async def dial(server: str) -> AsyncIterator[Connection]:
    try:
        socket = await connect(
            socket_url(server),
            compression=None,
            max_size=MAX_FRAME_BYTES,
            close_timeout=1,
            proxy=None if is_loopback(server) else True,
        )
    except (OSError, EOFError, WebSocketException) as error:
        raise Unreachable(f"No Slugfest server answers at {server} ({cause(error)}).") from error
    connection = Connection(socket)
    reader = asyncio.create_task(connection.read())
    try:
        yield connection
    finally:
        try:
            await socket.close()
        finally:
            reader.cancel()
            await asyncio.wait([reader])


def cause(error: Exception) -> str:
    if isinstance(error, InvalidStatus):
        return f"HTTP {error.response.status_code}"
    if isinstance(error, ConnectionError) and error.errno:
        return os.strerror(error.errno).lower()
    return str(error) or "no reply in time"
