"""What can go wrong for a user. Every message is fit to print as it is."""


class SlugfestError(Exception):
    """The root of the errors that the SDK and the command line raise."""


class BadLink(SlugfestError, ValueError):
    """The text is not a link to an encounter, or not the address of a server."""


class BadFile(SlugfestError):
    """A file cannot be read or played. The message names it, and the line where there is one."""


class Refused(SlugfestError):
    """The request was refused, and changed nothing. `code` is one of the protocol's refusal codes."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Unreachable(SlugfestError):
    """There is no server to talk to. A command that was on its way may or may not have been stored."""
