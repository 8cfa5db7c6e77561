"""Ports for servers that must be told theirs, and may be killed and started on it again."""

import socket
from contextlib import suppress

# Below the ports that Linux, macOS and Windows give to whoever asks for any.
FIRST, END, BLOCK = 20_000, 32_000, 100


def free_port():
    """A loopback port that nothing listens on, and that no other test in any process will be given."""
    return next(_PORTS)


def _unused_ports():
    for block in range(FIRST, END, BLOCK):
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", block))  # A lock on the block, which ends with this process.
        except OSError:
            claim.close()
            continue
        _CLAIMS.append(claim)
        for port in range(block, block + BLOCK):
            with suppress(OSError):
                socket.create_server(("127.0.0.1", port)).close()
                yield port


_CLAIMS = []
_PORTS = _unused_ports()
