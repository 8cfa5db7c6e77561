"""A short round of faults loses nothing, and the harness fails when it should."""

from dataclasses import replace

import pytest

from slugfest_events.log.entry import unseal
from tests.archives.tools import recorded_entries
from tests.events.logs import resealed
from tests.faults.audit import audit
from tests.faults.harness import run
from tests.faults.playing import Record, Sent, Witness
from tests.faults.sabotage import FAULTS

LINES = recorded_entries()
ENTRIES = [unseal(line, seq) for seq, line in enumerate(LINES, 1)]
SENT = [Sent(entry.seat, entry.command_id, entry.text, entry.seq) for entry in ENTRIES[1:]]


async def test_one_fault_of_every_kind_loses_and_repeats_nothing(tmp_path):
    outcome = await run(tmp_path, len(FAULTS["single"]), seed=1, nodes=2)
    assert outcome.problems == []
    assert set(outcome.faults) == set(FAULTS["single"])
    assert outcome.figures["acknowledged"] > 100
    assert all(outcome.figures[name] for name in ("deadlines kept", "fights that went on with next", "portraits"))


@pytest.mark.parametrize(
    ("store", "kinds"), [("cluster", ["move_slot", "kill_primary_at_next"]), ("sentinel", ["kill_primary_ahead"])]
)
async def test_so_does_the_loss_of_a_primary(tmp_path, store, kinds):
    outcome = await run(tmp_path, len(kinds), seed=1, nodes=1, kinds=kinds, store=store, games=["rifts"])
    assert outcome.problems == []
    assert set(outcome.faults) == set(kinds)
    assert outcome.figures["deadlines kept"]


@pytest.mark.parametrize(
    ("plant", "fault", "found"),
    [("assumes_failure", "lose_store_reply", "refused but stored"), ("assumes_success", "lose_append", "lost")],
)
async def test_a_planted_bug_is_caught(tmp_path, plant, fault, found):
    outcome = await run(tmp_path, 5, seed=1, nodes=1, kinds=[fault], plant=plant)
    assert found in {problem.kind for problem in outcome.problems}


@pytest.mark.parametrize(
    ("found", "sent", "witnesses", "lines"),
    [
        (set(), SENT, [], LINES),
        ({"lost"}, SENT, [], LINES[:-1]),
        ({"broken chain"}, SENT, [], [*LINES[:2], *LINES[3:]]),
        ({"broken chain"}, SENT, [], [*LINES[:-1], LINES[-1].replace(b'"time":', b'"time":1')]),
        ({"never sent"}, SENT[1:], [], LINES),
        ({"unanswered"}, [replace(SENT[0], seq=None), *SENT[1:]], [], LINES),
        ({"wrong view"}, SENT, [Witness("gm", [], 3, seq=3, view={"status": "ended"})], LINES),
        ({"wrong view", "wrong updates"}, SENT, [Witness("gm", [], 1, [(3, ENTRIES[2].tip)], seq=3)], LINES),
    ],
)
def test_the_audit_names_what_is_wrong(found, sent, witnesses, lines):
    assert {problem.kind for problem in audit(Record("rifts", "e1", sent, witnesses), lines)} == found


@pytest.mark.parametrize(
    ("found", "facts"),
    [("wrong next", {"next": "elsewhere"}), ("lost", {"portraits": [3]}), ("deadline missed", {"is_by_post": True})],
)
def test_the_audit_holds_the_log_against_what_else_happened(found, facts):
    assert [problem.kind for problem in audit(Record("rifts", "e1", SENT, **facts), LINES)] == [found]


def test_the_audit_finds_a_command_that_was_stored_twice():
    again = resealed(LINES[-1], seq=len(LINES) + 1, previous=ENTRIES[-1].hash, events=[])
    assert [problem.kind for problem in audit(Record("rifts", "e1", SENT), [*LINES, again])] == ["repeated"]
