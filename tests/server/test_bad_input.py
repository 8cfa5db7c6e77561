"""Bad input gets a clear refusal; nothing is stored, and nobody else notices."""

import asyncio

import pytest

from tests.support.servers import HOST_KEY

DEEP = "[" * 20_000 + "]" * 20_000

# The frame, the id that its refusal repeats, and words that the refusal must have.
BAD_FRAMES = [
    ("", None, "JSON object"),
    ("{nope", None, "JSON object"),
    ("[1, 2]", None, "JSON object"),
    ("null", None, "JSON object"),
    (b'{"type": "view", "id": "a"}', None, "binary"),
    (f'{{"type": "view", "id": "a", "extra": {DEEP}}}', None, "nested too deeply"),
    ('{"type": "view"}', None, "`id`"),
    ('{"type": "view", "id": 7}', None, "$.id"),
    ('{"type": "view", "id": ""}', "", "$.id"),
    (f'{{"type": "view", "id": "{"a" * 65}"}}', "a" * 65, "<= 64"),
    ('{"id": "a"}', "a", "command, create"),
    ('{"type": ["view"], "id": "a"}', "a", "command, create"),
    ('{"type": "dance", "id": "a"}', "a", "command, create"),
    ('{"type": "command", "id": "a"}', "a", "`text`"),
    ('{"type": "command", "id": "a", "text": 5}', "a", "$.text"),
    ('{"type": "command", "id": "a", "text": "say \\ud800"}', "a", "not valid Unicode"),
    ('{"text": "\\udc4a say", "type": "command", "id": "a"}', "a", "not valid Unicode"),
    ('{"type": "view", "id": "\\ud800"}', None, "not valid Unicode"),
    ('{"type": "view", "id": "a", "at": NaN}', "a", "malformed"),
    ('{"type": "view", "id": "a", "at": -1}', "a", "$.at"),
    ('{"type": "view", "id": "a", "at": true}', "a", "$.at"),
    ('{"type": "view", "id": "a", "at": 1e999}', "a", "$.at"),
    (f'{{"type": "view", "id": "a", "at": {"9" * 6000}}}', "a", "$.at"),
    ('{"type": "history", "id": "a", "after": 0, "limit": 0}', "a", "$.limit"),
    (f'{{"type": "invite", "id": "a", "role": "{"king" * 5000}"}}', "a", "$.role"),
]

BAD_COMMANDS = [
    ("", "bad_command"),
    ("frobnicate", "bad_command"),
    ("say " + "a" * 1997, "too_large"),
    ("roll 1001d6", "too_large"),
    ("add Giant sdc=1000000000001", "too_large"),
    ("add Giant sdc=" + "9" * 1900, "too_large"),
    ("Brick: punch Nobody", "unknown_name"),
]


@pytest.fixture
async def undisturbed(table):
    """Afterwards the connection still works, and the next thing that a bystander hears is the next command."""
    bystander = await table.spectator()
    seq = bystander.seq
    yield
    assert (await table.gm.command("say still here"))["seq"] == seq + 1
    assert (await bystander.receive())["seq"] == seq + 1


async def test_bad_frames(table, undisturbed):
    for frame, id, words in BAD_FRAMES:
        await table.gm.socket.send(frame)
        reply = await table.gm.receive()
        assert (reply["type"], reply["id"], reply["code"]) == ("rejected", id, "bad_command"), frame[:80]
        assert words in reply["message"], frame[:80]
        assert len(reply["message"]) < 300


async def test_bad_commands(table, undisturbed):
    for text, code in BAD_COMMANDS:
        reply = await table.gm.ask("command", text=text)
        assert reply.get("code") == code, (text[:40], reply)


async def test_bad_encounters(table, undisturbed):
    for fields, code in [
        ({"ruleset": "chess"}, "bad_command"),
        ({"ruleset": "rifts", "title": "x" * 201}, "too_large"),
        ({"ruleset": "rifts", "title": "\x1b[2J"}, "bad_command"),
    ]:
        assert (await table.gm.ask("create", key=HOST_KEY, **fields))["code"] == code
    assert len((await table.gm.need("encounters", key=HOST_KEY))["encounters"]) == 1


async def test_unknown_fields_are_ignored(table):
    assert (await table.gm.ask("view", from_a_later_release={"a": [1]}))["type"] == "view"


async def test_a_frame_over_the_limit_closes_with_1009(table, undisturbed):
    wire = await table.player("Brick")
    assert (await wire.ask("command", text="a" * 65_000))["code"] == "too_large"
    await wire.send("command", text="a" * 65_536)
    assert await wire.close_code() == 1009


async def test_text_that_is_not_utf8_closes_with_1007(table, undisturbed):
    wire = await table.spectator()
    await wire.socket.send(b"\xff\xfe", text=True)
    assert await wire.close_code() == 1007


async def test_bytes_that_are_not_http(server, undisturbed):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"\x16\x03\x01 not a request\r\n\r\n")
    assert b" 101 " not in await reader.read()
    writer.close()
