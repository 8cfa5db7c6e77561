"""The host key, which lets its holder create and list encounters."""

import hmac
import os
import secrets
from pathlib import Path

from slugfest_server.errors import StartupError
from slugfest_server.settings import Settings


def host_key_path(settings: Settings) -> Path:
    return settings.data / "host-key"


def read_host_key(settings: Settings) -> str | None:
    """The key that a server with these settings uses, or None if there is none that can be read."""
    if settings.host_key:
        return settings.host_key
    try:
        return host_key_path(settings).read_text(encoding="utf-8-sig").strip() or None
    except (OSError, UnicodeError):
        return None


def ensure_host_key(settings: Settings) -> str:
    """The host key, made and kept in the data folder if there is none yet."""
    if key := read_host_key(settings):
        return key
    ensure_data_folder(settings)
    key, path = secrets.token_hex(16), host_key_path(settings)
    try:
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
            file.write(key + "\n")
            file.flush()
            os.fsync(file.fileno())
    except FileExistsError:
        if made_by_another_node := read_host_key(settings):
            return made_by_another_node
        raise StartupError(f"{path} is empty or cannot be read. Delete it, or set SLUGFEST_HOST_KEY.") from None
    except OSError as error:
        raise unwritable(settings, error) from error
    return key


def ensure_data_folder(settings: Settings) -> None:
    try:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(settings, error) from error


def unwritable(settings: Settings, error: OSError) -> StartupError:
    return StartupError(
        f"Cannot write to the data folder {settings.data}: {error.strerror}. Choose another with --data."
    )


def is_same_key(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(), expected.encode(errors="surrogateescape"))
