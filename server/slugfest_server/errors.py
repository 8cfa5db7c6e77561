"""Errors that whoever starts a server must be ready for."""


class StartupError(Exception):
    """The server cannot start. The message says why and what to do, and is fit to print as it is."""
