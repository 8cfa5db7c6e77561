"""The encounter server: connections, seats, live encounters and limits."""

from slugfest_server.errors import StartupError
from slugfest_server.keys import read_host_key
from slugfest_server.pages import Pages
from slugfest_server.process import configure_logging, run
from slugfest_server.server import Server, serving
from slugfest_server.settings import Settings

__all__ = ["Pages", "Server", "Settings", "StartupError", "configure_logging", "read_host_key", "run", "serving"]
