"""Getting along with proxies, caches, containers and other builds of Redis."""

import asyncio
import os
import re
import shutil
import ssl
import subprocess
import sys
import warnings
from contextlib import ExitStack

import pytest
import trustme
from websockets.asyncio.server import serve

from slugfest_clients import sdk
from slugfest_clients.sdk.connection import dial
from slugfest_clients.site import bundled_pages
from slugfest_events import RedisStore, StoreUnavailable
from slugfest_server import Settings, serving
from tests.events.logs import make_log
from tests.support.ports import free_port
from tests.support.redis import RedisServer
from tests.support.servers import eventually, http_status, raw_http, running


@pytest.mark.parametrize("framing", ["Content-Length: 2", "Transfer-Encoding: chunked"])
async def test_a_request_with_a_body_is_answered(tmp_path, framing):
    async with running(tmp_path) as server:
        status, text = await raw_http(server.port, "POST /healthz HTTP/1.1", framing, body=b"hi")
    assert (status, text.count("HTTP/1.1"), "no body" in text) == (400, 1, True)


async def test_a_cache_may_send_a_weak_tag_or_a_list(tmp_path):
    async with serving(Settings(port=0, data=tmp_path), pages=bundled_pages()) as server:
        tag = re.search(r'ETag: (".*")', (await raw_http(server.port, "GET /host HTTP/1.1"))[1])[1]
        for held, expected in {f"W/{tag}": 304, f'"old", {tag}': 304, "*": 304, '"old", W/"older"': 200}.items():
            assert (await raw_http(server.port, "GET /host HTTP/1.1", f"If-None-Match: {held}"))[0] == expected


def test_the_port_that_kubernetes_sets_for_a_service_is_not_a_setting():
    assert Settings.from_env({"SLUGFEST_PORT": "tcp://slugfest:80"}).port == 8765


async def test_the_images_health_check_follows_the_port_and_ignores_a_proxy(tmp_path):
    async def probe(port):
        environment = os.environ | {"SLUGFEST_PORT": str(port), "http_proxy": f"http://127.0.0.1:{free_port()}"}
        argv = [sys.executable, "-m", "slugfest_server.http.probe"]
        return (await asyncio.to_thread(subprocess.run, argv, env=environment, capture_output=True)).returncode

    async with running(tmp_path) as server:
        assert await probe(server.port) == 0
    assert await probe(server.port) == 1


def test_help_names_arguments_plainly():
    argv = [sys.executable, "-m", "slugfest_clients", "invite", "--help"]
    text = subprocess.run(argv, capture_output=True, text=True, check=True).stdout
    assert "[OPTIONS] LINK [FIGHTER]..." in text
    assert "str" not in text


@pytest.mark.parametrize(("host", "followed"), [("127.0.0.1", True), ("localhost", False)])
async def test_the_sdk_follows_a_redirect_to_https_on_the_same_host_only(tmp_path, monkeypatch, host, followed):
    authority, context, paths = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    authority.issue_cert("127.0.0.1", "localhost").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    plain, secure = free_port(), free_port()

    def redirect(connection, request):
        response = connection.respond(308, "")
        response.headers["Location"] = f"https://{host}:{secure}{request.path}"
        return response

    async def note(connection):
        paths.append(connection.request.path)
        await connection.wait_closed()

    async with serve(note, "127.0.0.1", plain, process_request=redirect), serve(note, "127.0.0.1", secure, ssl=context):
        with ExitStack() if followed else pytest.raises(sdk.Unreachable):
            async with dial(f"http://127.0.0.1:{plain}"):
                await eventually(lambda: paths)
    assert paths == ["/ws"] * followed


async def test_the_sdk_asks_a_socks_proxy_and_reports_its_refusal(monkeypatch):
    greetings = []

    async def refuse(reader, writer):
        greetings.append(await reader.read(1))
        writer.write(b"\x05\xff")
        writer.close()

    async with await asyncio.start_server(refuse, "127.0.0.1", port := free_port()):
        monkeypatch.setattr("urllib.request.getproxies", lambda: {"socks": f"socks5h://127.0.0.1:{port}"})
        monkeypatch.setattr("urllib.request.proxy_bypass", lambda _: False)
        monkeypatch.setattr("slugfest_clients.sdk.connection.is_loopback", lambda _: False)
        with pytest.raises(sdk.Unreachable, match="SOCKS"):
            await sdk.list_encounters(f"http://127.0.0.1:{free_port()}", key="k")
    assert greetings == [b"\x05"]


@pytest.mark.parametrize(
    ("url", "named"),
    [
        ("redis://:secret@127.0.0.1:1?timeout_ms=5", "cannot take the option `timeout_ms`"),
        ("redis://:secret@127.0.0.1:1?ssl_ca_certs=.", "`ssl_ca_certs`. It needs `rediss://`"),
        ("rediss://:secret@127.0.0.1:1?ssl_ca_certs=lost.pem", "`ssl_ca_certs` names lost.pem, which does not exist"),
        ("redis+cluster://:secret@127.0.0.1:1?read-timeout=5", "cannot take the option `read-timeout`"),
        ("redis://:secret@127.0.0.1:1?socket_timeout=soon", "option `socket_timeout` cannot have that value"),
        ("rediss://:secret@127.0.0.1:1?ssl_ca_certs=.", "`ssl_ca_certs` names ., which cannot be used"),
        (f"rediss://:secret@127.0.0.1:1?ssl_certfile={os.devnull}", "it holds no PEM certificate"),
    ],
)
async def test_what_is_wrong_with_a_redis_url_is_named(url, named):
    with pytest.raises(StoreUnavailable, match=re.escape(named)) as raised:
        await RedisStore.open(url)
    assert "secret" not in str(raised.value)


async def test_a_user_with_no_channels_is_warned_of_and_does_not_redial(tmp_path):
    server = RedisServer(tmp_path).start()
    try:
        server.call("ACL", "SETUSER", "gm", "on", ">pass", "~slugfest:*", "resetchannels", "+@all")
        async with await RedisStore.open(f"redis://gm:pass@127.0.0.1:{server.port}") as store:
            assert "may not use Pub/Sub channels" in " ".join(await store.warnings())
            await make_log(store)
            await store.check()
            store.follow("e1", lambda head: None)
            await eventually(lambda: "cmdstat_subscribe" in server.call("INFO", "all"))
            await asyncio.sleep(1.2)
            assert server.call("INFO", "all")["cmdstat_subscribe"]["rejected_calls"] == 1
    finally:
        server.kill()


async def test_the_health_checks_run_no_script_without_a_key(tmp_path):
    """ElastiCache Serverless would refuse it."""
    server = RedisServer(tmp_path, "--slowlog-log-slower-than", "0", "--slowlog-max-len", "1000").start()
    try:
        async with running(tmp_path, server.url) as node:
            assert [await http_status(node.port, path) for path in ("/healthz", "/readyz")] == [200, 200]
        with server.client() as client:
            commands = [logged["command"].split() for logged in client.slowlog_get(1000)]
        key_counts = [int(words[2]) for words in commands if words[0] == b"EVALSHA"]
        assert len(key_counts) >= 2
        assert all(key_counts)
    finally:
        server.kill()


async def test_a_valkey_cluster_is_found_from_one_nodes_plain_url(tmp_path):
    if not (program := os.environ.get("VALKEY_SERVER") or shutil.which("valkey-server")):
        warnings.warn(missing := "valkey-server is not on PATH, so VALKEY WAS NOT TESTED.", stacklevel=1)
        pytest.skip(missing)
    options = "--cluster-enabled", "yes", "--cluster-port", str(free_port())
    server = RedisServer(tmp_path, *options, program=program).start()
    try:
        server.call("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        await eventually(lambda: b"cluster_state:ok" in server.call("CLUSTER", "INFO"))
        async with await RedisStore.open(f"valkey://127.0.0.1:{server.port}") as store:
            assert store.description.startswith("Redis Cluster at")
            await store.check()
            await make_log(store, length=3)
            assert (await store.head("e1")).seq == 3
    finally:
        server.kill()
