"""Reading a Redis URL, which names one server, some Sentinels, or some nodes of a Cluster."""

import re
import ssl
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import unquote, urlsplit

from redis.asyncio.connection import AbstractConnection, Connection, SSLConnection, parse_url
from redis.exceptions import RedisError

from slugfest_events.log.errors import StoreUnavailable

_SEVERAL = re.compile(r"(rediss?)\+(sentinel|cluster)://([^/?#]*@)?([^/?#@]+)([^?#]*)(\?.*)?", re.IGNORECASE)
_CERTIFICATE_OPTIONS = ("ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile")
_PORTS = {"sentinel": 26379, "cluster": 6379}
_EXAMPLES = {
    "sentinel": "redis+sentinel://one:26379,two:26379/NAME/0",
    "cluster": "redis+cluster://one:6379,two:6379",
    "": "redis://localhost:6379/0",
}


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Location:
    """What a URL says. `seeds` are the servers that it lists, and `service` is the primary's name among Sentinels."""

    kind: str
    seeds: tuple[Address, ...]
    service: str
    options: dict[str, Any] = field(repr=False)
    sentinel_login: dict[str, str | None] = field(repr=False)
    _tls: dict[str, Any] = field(default_factory=dict, repr=False)

    @property
    def database(self) -> int:
        return int(self.options.get("db", 0))

    def connection(self, address: Address | None) -> AbstractConnection:
        """One that is not yet open. A Unix socket needs no address."""
        options = self.options | (address._asdict() if address else {})
        connection: AbstractConnection = options.pop("connection_class", Connection)(**options)
        if isinstance(connection, SSLConnection):
            # Loading the certificates holds up the event loop, so it is done once and not for each attempt.
            connection.ssl_context = self._tls.setdefault("context", connection.ssl_context)
        return connection

    def of_sentinels(self) -> Self:
        """Sentinels share the primary's TLS settings, but not its password."""
        return replace(self, options=self.options | self.sentinel_login | {"db": 0})


def locate(url: str) -> Location:
    """Raises `StoreUnavailable`, without quoting the URL."""
    url = re.sub("^valkey", "redis", url, flags=re.IGNORECASE)
    try:
        location = _read(url)
        location.connection(location.seeds[0] if location.seeds else None)
    except (ValueError, TypeError, RedisError) as error:
        example = next(example for kind, example in _EXAMPLES.items() if kind in url.partition(":")[0].lower())
        # The cause may quote a piece of the password.
        raise StoreUnavailable(f"That is not a Redis URL. One looks like {example}.{_option_to_blame(error)}") from None
    _require_certificate_files(location)
    return location


def _option_to_blame(error: Exception) -> str:
    if unknown := re.search(r"unexpected keyword argument '([\w.-]{1,40})'", str(error)):
        hint = " It needs `rediss://`." if unknown[1] in _CERTIFICATE_OPTIONS else ""
        return f" It cannot take the option `{unknown[1]}`.{hint}"
    if invalid := re.match(r"Invalid value for '(\w{1,40})'", str(error)):
        return f" The option `{invalid[1]}` cannot have that value."
    return ""


def _require_certificate_files(location: Location) -> None:
    for option in _CERTIFICATE_OPTIONS:
        if (name := location.options.get(option)) and not Path(name).exists():
            raise StoreUnavailable(f"The Redis URL's `{option}` names {name}, which does not exist.")
    # OpenSSL would refuse these at each attempt to connect, without saying which file it means.
    for option in ("ssl_ca_certs", "ssl_certfile"):
        if name := location.options.get(option):
            try:
                ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(name)
            except OSError as error:
                reason = "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
                message = f"The Redis URL's `{option}` names {name}, which cannot be used: {reason}."
                raise StoreUnavailable(message) from error


def _read(url: str) -> Location:
    several = _SEVERAL.fullmatch(url)
    if several is None:
        options = _options(url)
        seed = Address(options.get("host", "localhost"), options.get("port", 6379))
        return Location("single", () if "path" in options else (seed,), "", options, {})
    scheme, kind, login, hosts, path, query = several.groups("")
    kind, service, database = kind.lower(), "", path.strip("/")
    if kind == "sentinel":
        service, _, database = database.partition("/")
    if not (service if kind == "sentinel" else database in ("", "0")):
        raise ValueError("Sentinels need a name, and a Cluster has only database 0.")
    options = _options(f"{scheme}://{login}localhost/{int(database or 0)}{query}")
    sentinel_login = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
    seeds = tuple(_address(host, _PORTS[kind]) for host in hosts.split(","))
    return Location(kind, seeds, unquote(service), options, sentinel_login)


def _options(url: str) -> dict[str, Any]:
    options: dict[str, Any] = dict(parse_url(url))
    # One timeout around a whole batch is far cheaper than redis-py's timer for each reply.
    options.update(protocol=2, socket_timeout=None, socket_connect_timeout=None, decode_responses=False)
    options.pop("max_connections", None)
    if "path" not in options:
        options.setdefault("socket_keepalive", True)
    return options


def _address(text: str, default_port: int) -> Address:
    parts = urlsplit(f"//{text}")
    if not parts.hostname:
        raise ValueError("A host is missing.")
    return Address(parts.hostname, parts.port or default_port)
