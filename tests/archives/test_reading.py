"""What `verify` accepts, and what it says of the rest."""

import json

import pytest

from slugfest_clients.sdk import BadFile, Verified, verify_archive
from slugfest_events.archives.lines import Lines
from tests.archives.tools import archive_of, forged, recorded_entries
from tests.events.logs import resealed

ENTRIES = recorded_entries()
SOUND = archive_of(ENTRIES)
LAST = len(ENTRIES)
LOOP = {"id": "p1", "name": "Sack", "category": "prop", "holding": ["p1"]}


def verdict(tmp_path, lines):
    (tmp_path / "a").write_bytes(b"\n".join(lines))
    try:
        return verify_archive(tmp_path / "a")
    except BadFile as error:
        return str(error).removeprefix(str(tmp_path / "a"))


def test_a_sound_archive_is_counted(tmp_path):
    assert verdict(tmp_path, SOUND) == Verified("archive", 1, LAST)


@pytest.mark.parametrize("seq", [1, 2, LAST - 1, LAST])
def test_the_first_bad_entry_is_named_with_its_line(tmp_path, seq):
    before, entry, after = SOUND[:seq], SOUND[seq], SOUND[seq + 1 :]
    named = f":{seq + 1}: Entry {seq} "
    assert verdict(tmp_path, [*before, entry.replace(b'"time":', b'"time":1'), *after]).startswith(named)
    assert verdict(tmp_path, [*before, entry[:40]]).startswith(named)
    assert verdict(tmp_path, [*before, *after]).startswith(named)
    assert verdict(tmp_path, [*before, after[0], entry, *after[1:]]).startswith(named)
    assert verdict(tmp_path, [*before, entry, entry, *after]).startswith(f":{seq + 2}: Entry {seq + 1} ")
    assert f"cut off after entry {seq}:" in verdict(tmp_path, [*before, entry])


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([], "empty"),
        ([b"ruleset rifts"], "not a Slugfest archive"),
        ([b"[" * 100_000], "not a Slugfest archive"),
        (ENTRIES, "header is missing"),
        (SOUND[-1:], "out of place"),
        (SOUND + SOUND, "more after"),
        ([SOUND[0].replace(b"Old", b"New"), *SOUND[1:]], "header, or this trailer, was altered"),
        ([SOUND[0].replace(b'"version":1', b'"version":2'), *SOUND[1:]], "Upgrade"),
        ([*SOUND[:-2], resealed(SOUND[-2], text="x"), SOUND[-1]], f"Entry {LAST}, or the trailer"),
        (forged(ENTRIES, events=[{"type": "removed", "who": "nobody"}]), "do not fit"),
        (forged(ENTRIES, events=[{"type": "turn_started", "who": "nobody"}]), "do not fit"),
        (forged(ENTRIES, events=[{"type": "added", "entity": LOOP}]), "do not fit"),
        (forged(ENTRIES, events=[{"type": "prompted", "prompt": {"who": "x", "text": "", "options": []}}]), "not fit"),
        (forged(ENTRIES, events=[{"type": "teleported"}]), "does not know"),
        (forged(ENTRIES, events=[], command_id=json.loads(ENTRIES[-1])["command_id"]), "repeats the command id"),
        (archive_of([resealed(ENTRIES[0], events=[])]), "do not fit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_told_why(tmp_path, lines, words):
    assert words in verdict(tmp_path, lines)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("size", [1, 3, 1000])
def test_lines_are_the_same_however_the_file_was_saved_and_cut(encoding, ending, size):
    odd = '{"a":"Zoë “x”"}' if encoding == "cp1252" else '{"a":"Zoë\u2028\x85\xa0🥊"}'
    data, lines = ending.join(['{"b":1}', "", odd + " ", "{}"]).encode(encoding), Lines()
    pieces = [data[start : start + size] for start in range(0, len(data), size)]
    found = [(lines.number, line) for piece in [*pieces, b""] for line in lines.feed(piece, last=not piece)]
    assert found == [(1, b'{"b":1}'), (3, odd.encode()), (4, b"{}")]
