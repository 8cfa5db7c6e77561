"""Watching what a Redis runs, where no relay can stand in front of it."""

import asyncio
import re
import ssl


async def first_to_run(pattern, servers):
    """Waits until one of the servers runs a command that matches the pattern, and returns that server."""
    watches = [asyncio.create_task(_watch(pattern, server)) for server in servers]
    try:
        return await next(asyncio.as_completed(watches))
    finally:
        for watch in watches:
            watch.cancel()


async def _watch(pattern, server):
    tls = ssl.create_default_context(cafile=server.group.authority)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port, ssl=tls, limit=2**24)
    try:
        writer.write(f"AUTH {server.password}\r\nMONITOR\r\n".encode())
        while not re.search(pattern, (await reader.readuntil(b"\n")).replace(b"\\", b"")):  # Redis escapes quotes.
            pass
        return server
    finally:
        writer.transport.abort()
