"""Starting and stopping a server."""

import asyncio
import contextlib
import errno
import functools
import logging
import os
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

import structlog
from websockets.asyncio.server import Server as Listener
from websockets.asyncio.server import ServerConnection, serve
from websockets.frames import CloseCode

from slugfest_events import LogError, RedisStore, SqliteStore, Store
from slugfest_server.conversation import converse
from slugfest_server.errors import StartupError
from slugfest_server.keys import ensure_data_folder, ensure_host_key
from slugfest_server.odds_pool import OddsPool
from slugfest_server.outbox import CLOSE_SECONDS
from slugfest_server.pages import Pages
from slugfest_server.process import until_signalled
from slugfest_server.rooms import Rooms
from slugfest_server.routes import route
from slugfest_server.session import Node
from slugfest_server.settings import Settings

DATABASE_FILE = "slugfest.db"
LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}

log = structlog.get_logger()
# At debug level the library logs whole frames, tokens included; above it, a traceback for every port scan.
library_log = logging.getLogger("slugfest.websockets")
library_log.setLevel(logging.CRITICAL)


@dataclass(frozen=True, kw_only=True)
class Server:
    """A running server. `url` begins its links, and `ws_url` reaches it from this machine."""

    port: int
    url: str
    ws_url: str
    store_name: str
    warnings: list[str]
    host_key: str = field(repr=False)
    _node: Node = field(repr=False)

    @property
    def connections(self) -> int:
        return len(self._node.sessions)

    @property
    def encounters_in_memory(self) -> int:
        return len(self._node.rooms)

    def link(self, encounter: str, token: str) -> str:
        return f"{self.url}/e/{encounter}#{token}"

    async def until_signalled(self) -> None:
        """Waits for SIGINT or SIGTERM. Call it from the main thread only."""
        await until_signalled()


@contextlib.asynccontextmanager
async def serving(settings: Settings, *, pages: Pages | None = None) -> AsyncIterator[Server]:
    """Runs a server for the length of the block, then closes its clients with 1012. May raise `StartupError`."""
    host_key = ensure_host_key(settings)
    async with contextlib.AsyncExitStack() as stack:
        try:
            store = await stack.enter_async_context(await open_store(settings))
            warnings = await store.warnings()
        except LogError as error:
            raise StartupError(str(error)) from error
        node = Node(settings, store, Rooms(store, settings), host_key, pages=pages, odds=OddsPool(settings))
        stack.push_async_callback(node.rooms.close)
        listener = await stack.enter_async_context(listening(node))
        stack.push_async_callback(node.odds.close)  # First, so that closing waits for nobody's odds.
        host, port = listener.sockets[0].getsockname()[:2]
        address = join_address(LOOPBACK_FOR.get(host, host), port)
        server = Server(
            port=port,
            url=settings.public_url or f"http://{address}",
            ws_url=f"ws://{address}/ws",
            store_name=store.description,
            warnings=warnings,
            host_key=host_key,
            _node=node,
        )
        log.info("serving", listening=join_address(host, port), url=server.url, store=server.store_name)
        for warning in warnings:
            log.warning(warning)
        yield server
    log.info("stopped")


async def open_store(settings: Settings) -> Store:
    if settings.redis:
        return await RedisStore.open(settings.redis)
    ensure_data_folder(settings)
    return await SqliteStore.open(settings.data / DATABASE_FILE)


@contextlib.asynccontextmanager
async def listening(node: Node) -> AsyncIterator[Listener]:
    settings = node.settings
    silent: set[ServerConnection] = set()

    class Connection(ServerConnection):
        """Known from before its handshake, so that one which never speaks cannot hold up a shutdown."""

        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            silent.add(self)

        def connection_lost(self, exc: Exception | None) -> None:
            silent.discard(self)
            super().connection_lost(exc)

    async def greet(connection: ServerConnection) -> None:
        silent.discard(connection)
        forget_handshake(connection)
        await converse(node, connection)

    try:
        listener = await serve(
            greet,
            settings.host,
            settings.port,
            create_connection=Connection,
            process_request=functools.partial(route, node),
            compression=None,  # Deflate keeps state for each connection, so frames could not be shared.
            max_size=settings.max_frame_bytes,
            open_timeout=settings.join_seconds,
            close_timeout=CLOSE_SECONDS,
            server_header=None,
            logger=library_log,
            backlog=4096,
        )
    except (OSError, UnicodeError) as error:
        raise StartupError(why_not_listening(settings, error)) from error
    try:
        yield listener
    finally:
        listener.close(close_connections=False)
        for connection in list(silent):
            connection.transport.abort()
        for session in node.sessions:
            session.outbox.close(CloseCode.SERVICE_RESTART, "The server is restarting.")
        await listener.wait_closed()


def forget_handshake(connection: ServerConnection) -> None:
    """The library would keep both sets of headers for the connection's life, at kilobytes a spectator."""
    for message in (connection.request, connection.response):
        if message is not None:
            message.headers.clear()


def why_not_listening(settings: Settings, error: Exception) -> str:
    number = getattr(error, "errno", None) or 0
    if number == errno.EADDRINUSE:
        return f"Port {settings.port} is in use. Stop the program that has it, or choose another with --port."
    reason = os.strerror(number) if number > 0 else "no such address"
    return f"Cannot listen on {join_address(settings.host, settings.port)}: {reason}. Check --host and --port."


def join_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
