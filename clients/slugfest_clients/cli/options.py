"""Arguments and options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from slugfest_clients.errors import SlugfestError

if TYPE_CHECKING:
    from slugfest_server import Settings

LinkArgument = Annotated[str, typer.Argument(metavar="LINK", help="http://HOST/e/ENCOUNTER#TOKEN, in quotes.")]
DataOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The server's folder, for its host key and SQLite file. [default: your own]"),
]


def read_settings(**flags: object) -> "Settings":
    """The server's settings: the flags that were given, over the environment."""
    from slugfest_server import Settings, StartupError

    try:
        return Settings.from_env(**flags)
    except StartupError as error:
        raise SlugfestError(str(error)) from None
