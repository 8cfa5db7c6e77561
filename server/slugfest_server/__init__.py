"""The encounter server: connections, seats, live encounters and limits."""

from slugfest_server.errors import StartupError
from slugfest_server.settings import Settings

__all__ = ["Settings", "StartupError"]
