"""What the topics share."""

from collections.abc import Awaitable, Callable
from typing import Any

from slugfest_domain import Refusal
from slugfest_server import messages as wire
from slugfest_server.session import Session

Handlers = dict[type[wire.Request], Callable[[Session, Any], Awaitable[wire.Message]]]


def check_length(what: str, text: str, most: int) -> None:
    if len(text) > most:
        raise Refusal("too_large", f"{what} can have at most {most:,} characters, and this has {len(text):,}.")
