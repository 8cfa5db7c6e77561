"""Serving the web pages, and the requests that they make."""

import asyncio
import http.client

import pytest

from slugfest_server import Pages, Settings, serving
from tests.support.servers import HOST_KEY
from tests.support.tables import BRAWL, Table

OUTSIDE = ("../outside.js", "%2e%2e/outside.js", "..%2foutside.js", "..\\outside.js", "lib/../../outside.js")
NOT_PAGES = ("", "lib", "lib/", "notes.txt", "missing.js", "main.js%00", "main.js/", "x" * 5000 + ".js")


@pytest.fixture
async def site(tmp_path):
    (tmp_path / "web/lib").mkdir(parents=True)
    for name in ("web/index.html", "web/main.js", "web/lib/dom.js", "web/notes.txt", "outside.js"):
        (tmp_path / name).write_text(name)
    settings = Settings(port=0, data=tmp_path, host_key=HOST_KEY, public_url="https://fights.example.org")
    async with serving(settings, pages=Pages(tmp_path / "web")) as server:
        yield server


async def get(server, path, method="GET", **headers):
    def fetch():
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
        connection.request(method, path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.headers, response.read().decode()

    return await asyncio.to_thread(fetch)


async def test_pages_come_with_a_strict_policy(site):
    for path in ("/", "/host", "/e/abc?at=3"):
        status, headers, body = await get(site, path)
        assert (status, body) == (200, "web/index.html")
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
    status, headers, body = await get(site, "/web/lib/dom.js")
    assert (status, headers["Content-Type"], body) == (200, "text/javascript; charset=utf-8", "web/lib/dom.js")
    assert (await get(site, "/web/lib/dom.js", **{"If-None-Match": headers["ETag"]}))[0] == 304
    assert (await get(site, "/web/main.js", **{"If-None-Match": headers["ETag"]}))[0] == 200
    assert (await get(site, "/web/main.js", "HEAD"))[::2] == (200, "")


async def test_no_path_leaves_the_folder(site, tmp_path):
    for path in (*OUTSIDE, str(tmp_path / "outside.js"), *NOT_PAGES):
        assert (await get(site, f"/web/{path}"))[0] == 404, path


async def test_a_qr_code_is_of_the_public_link_and_needs_a_seat(site):
    async with Table(site) as table:
        code = await table.gm.need("qr", origin="http://127.0.0.1", path="/e/abc#def")
        assert code["link"] == "https://fights.example.org/e/abc#def"
        assert {len(row) for row in code["rows"]} == {len(code["rows"])}
        assert [row[:7] for row in code["rows"][:3]] == ["1111111", "1000001", "1011101"]
        assert (await (await table.connect()).ask("qr", origin="", path="/"))["code"] == "not_allowed"


async def test_a_missing_fight_does_not_spoil_a_glance(site):
    async with Table(site, BRAWL) as table:
        reply = await table.gm.need("glance", key=HOST_KEY, encounters=["no such", table.encounter])
    assert [tuple(each.values()) for each in reply["glances"]] == [("unreadable", 0, 0), ("running", 1, 2)]
