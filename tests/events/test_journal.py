import asyncio
import random

import pytest

from slugfest_domain import Answer, Audience, Command, Encounter, Refusal
from slugfest_events import (
    Accepted,
    Journal,
    OutcomeUnknown,
    RedisStore,
    StoreUnavailable,
    UnknownEncounter,
    UnreadableEntry,
)
from slugfest_events.log.entry import EMPTY
from tests.events.logs import GM, Ear, gm, resealed, until
from tests.events.relay import Relay

ADD_PIPE = "prop Pipe"


async def create(store, encounter="e1", **options):
    return await Journal.create(store, encounter, "rifts", "Docks", seats=[GM], **options)


async def texts(journal):
    return [step.entry.text async for step in journal.steps(after=1)]


async def test_a_created_encounter_is_stored_listed_and_loadable(store):
    created = await create(store)
    loaded = await Journal.load(store, "e1")
    assert (loaded.seq, loaded.tip, loaded.state) == (1, created.tip, created.state)
    assert [(line.id, line.ruleset, line.title) for line in (await store.catalogue()).listings] == [
        ("e1", "rifts", "Docks")
    ]
    assert await store.seats("e1") == [GM]


async def test_an_unknown_ruleset_creates_nothing(store):
    with pytest.raises(Refusal):
        await Journal.create(store, "e1", "chess")
    with pytest.raises(UnknownEncounter):
        await Journal.load(store, "e1")


async def test_the_listener_hears_each_entry_between_its_states(store):
    journal, ear = await create(store), Ear()
    journal.follow(ear)
    before = journal.state
    assert await gm(journal, ADD_PIPE, "id-1") == Accepted(2)
    [step] = ear.steps
    assert (step.entry.seat, step.entry.command_id, step.entry.text) == ("s1", "id-1", ADD_PIPE)
    assert (step.before, step.after, step.entry.tip) == (before, journal.state, journal.tip)
    assert [step async for step in journal.steps(after=1)] == ear.steps


async def test_refusals_and_answers_store_nothing_and_use_up_no_id(store):
    journal = await create(store)
    with pytest.raises(Refusal):
        await gm(journal, "frobnicate", "id-1")
    assert isinstance(await gm(journal, "help", "id-1"), Answer)
    assert await gm(journal, "say hi", "id-1") == Accepted(2)


@pytest.mark.parametrize("text", ["say hi", ADD_PIPE], ids=["would be accepted again", "would now be refused"])
async def test_a_repeated_id_gets_its_first_reply_on_any_node(store, node, text):
    journal = await create(store)
    behind = await Journal.load(await node(), "e1")
    await gm(journal, text, "id-1")
    await gm(journal, "say later")
    for asked in journal, behind, await Journal.load(await node(), "e1"):
        assert await gm(asked, text, "id-1") == Accepted(2)
        assert await asked.first_reply(seat="s1", command_id="id-1", text=text) == Accepted(2)
        assert await asked.first_reply(seat="s2", command_id="id-1", text=text) is None
        assert await texts(asked) == [text, "say later"]


@pytest.mark.parametrize("other", ["say bye", "help", "frobnicate"])
async def test_a_repeated_id_with_other_text_is_a_bad_command(store, other):
    journal = await create(store)
    await gm(journal, "say hi", "id-1")
    with pytest.raises(Refusal, match="already used") as caught:
        await gm(journal, other, "id-1")
    assert caught.value.code == "bad_command"
    assert (await store.head("e1")).seq == 2


async def test_a_node_that_is_behind_refuses_nothing_on_old_knowledge(store, node):
    journal = await create(store)
    behind = await Journal.load(await node(), "e1")
    await gm(journal, "add Brick")
    await gm(journal, ADD_PIPE)
    assert await gm(behind, "give Pipe to Brick") == Accepted(4)


async def test_the_loser_of_a_race_is_decided_again_on_the_winners_state(store, node):
    rivals = [await create(store), await Journal.load(await node(), "e1")]
    calls = (gm(rival, ADD_PIPE, f"id-{n}") for n, rival in enumerate(rivals))
    results = await asyncio.gather(*calls, return_exceptions=True)
    assert {type(result) for result in results} == {Accepted, Refusal}
    assert rivals[0].state == rivals[1].state
    assert rivals[0].seq == 2


async def test_racing_nodes_store_each_command_once_and_hear_the_same_story(store, node):
    journals = [await create(store), await Journal.load(await node(), "e1"), await Journal.load(await node(), "e1")]
    ears = [Ear() for _ in journals]
    for journal, ear in zip(journals, ears, strict=True):
        journal.follow(ear)
    sent = [(journal, f"say {n}") for n in range(30) for journal in random.Random(n).sample(journals, 2)]
    replies = await asyncio.gather(*(gm(journal, text) for journal, text in sent))
    await until(lambda: all(journal.seq == 31 for journal in journals))
    assert [step.entry.seq for step in ears[0].steps] == list(range(2, 32))
    assert ears[0].steps == ears[1].steps == ears[2].steps
    assert [ears[0].steps[seq - 2].entry.text for [seq] in replies] == [text for _, text in sent]
    assert [ear.rewinds for ear in ears] == [0, 0, 0]


async def test_a_closed_journal_tells_nobody_but_can_still_catch_up(store, node):
    journal, ear = await create(store), Ear()
    journal.follow(ear)
    await journal.close()
    await gm(await Journal.load(await node(), "e1"), "say hi")
    await journal.catch_up()
    assert (journal.seq, ear.steps) == (2, [])


async def test_a_failing_listener_is_reported_and_does_not_disown_a_stored_command(store):
    journal, ear, reported = await create(store), Ear(), []
    ear.on_step = lambda step: 1 / 0
    journal.follow(ear)
    asyncio.get_running_loop().set_exception_handler(lambda _, context: reported.append(context["exception"]))
    assert await gm(journal, "say hi") == Accepted(2)
    assert [type(error) for error in reported] == [ZeroDivisionError]


async def test_an_entry_whose_sender_was_cancelled_still_reaches_the_listener(store):
    journal, ear = await create(store), Ear()
    await gm(journal, "say first")
    journal.follow(ear)
    sender = asyncio.create_task(gm(journal, "say hi"))
    await asyncio.sleep(0)
    sender.cancel()
    await until(lambda: ear.steps)
    assert await gm(journal, "say hi") == Accepted(3)
    assert len(ear.steps) == 1


@pytest.mark.parametrize("regrown", [0, 2, 4], ids=["shorter", "as long", "longer"])
async def test_a_log_that_went_backwards_is_noticed(backend, store, node, regrown):
    journal, ear = await create(store), Ear()
    await gm(journal, ADD_PIPE)
    await gm(journal, "say lost")
    lost_tip = journal.tip
    backend.cut("e1", keep=1)
    other = await Journal.load(await node(), "e1")
    for n in range(regrown):
        await gm(other, f"say {n}")
    journal.follow(ear)
    await until(lambda: ear.rewinds)
    assert (journal.state, journal.tip, ear.steps, ear.rewinds) == (other.state, other.tip, [], 1)
    assert lost_tip not in [await journal.tip_at(seq) for seq in range(journal.seq + 1)]
    assert await gm(journal, ADD_PIPE) == Accepted(2 + regrown)


async def test_a_command_is_never_stacked_on_entries_that_were_lost(backend, store):
    journal = await create(store)
    await gm(journal, "say lost")
    backend.cut("e1", keep=1)
    with pytest.raises(StoreUnavailable, match="went backwards"):
        await texts(journal)
    assert await gm(journal, "say kept") == Accepted(2)
    assert await texts(journal) == ["say kept"]


async def test_a_log_that_vanishes_fails_its_followers(backend, store):
    journal, ear = await create(store), Ear()
    journal.follow(ear)
    backend.cut("e1", keep=0)
    await until(lambda: ear.failures)
    assert [type(error) for error in ear.failures] == [UnknownEncounter]
    with pytest.raises(UnknownEncounter):
        await gm(journal, "say hi")


async def test_a_failure_is_told_once_though_a_nudge_comes_while_it_is_found(backend, store, monkeypatch):
    journal, ear, nudges = await create(store), Ear(), []
    monkeypatch.setattr(store, "follow", lambda _, nudge: nudges.append(nudge) or nudges.clear)
    journal.follow(ear)
    [nudge] = nudges
    backend.cut("e1", keep=0)
    for _ in range(2):
        nudge(EMPTY)
        await asyncio.sleep(0)
    await until(lambda: ear.failures)
    with pytest.raises(UnknownEncounter):
        await gm(journal, "say hi")  # It waits its turn behind the second nudge.
    assert len(ear.failures) == 1


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data.replace(b"one", b"won"), "Entry 2 .* altered"),
        (lambda data: resealed(data, text="say won"), "Entry 3 .* does not follow"),
        (lambda data: resealed(data, format=7), "Entry 2 .* format 7"),
        (lambda data: resealed(data, events=[{"type": "teleported"}]), "Entry 2 .*teleported"),
        (lambda data: resealed(data, events=[{"type": "actions_spent", "who": "x", "count": 1}]), "Entry 2 .* fit"),
    ],
)
async def test_an_unreadable_log_names_its_entry_and_harms_no_other(backend, store, damage, message):
    for encounter in "e1", "e2":
        journal = await create(store, encounter)
        await gm(journal, "say one")
        await gm(journal, "say two")
    [data] = await store.read("e1", after=1, limit=1)
    backend.overwrite("e1", 2, damage(data))
    with pytest.raises(UnreadableEntry, match=message):
        await Journal.load(store, "e1")
    assert await gm(await Journal.load(store, "e2"), "say three") == Accepted(4)
    assert len((await store.catalogue()).listings) == 2


async def test_the_rules_get_the_past_state_that_they_ask_for(store, monkeypatch):
    journal, given = await create(store), []
    opening = journal.state
    await gm(journal, ADD_PIPE)
    monkeypatch.setattr("slugfest_events.log.journal.looks_back", lambda state, command: int(command.text))
    monkeypatch.setattr("slugfest_events.log.journal.decide", lambda *_, past, limits: given.append(past) or 1 / 0)
    for seq in "0", "1":
        with pytest.raises(ZeroDivisionError):
            await journal.submit(Command(seq, Audience("gm")), seat="s1", command_id=seq)
    assert given == [Encounter(), opening]


@pytest.mark.parametrize("lost", ["request", "reply"])
async def test_a_lost_append_is_settled_without_troubling_the_sender(own_redis, lost):
    async with Relay(own_redis.port) as relay, await RedisStore.open(relay.url) as store:
        journal = await create(store)
        await gm(journal, "say first")
        relay.lose(lost)
        assert await gm(journal, "say once") == Accepted(3)
        assert await texts(journal) == ["say first", "say once"]


@pytest.mark.parametrize("lost", ["request", "reply"])
async def test_an_append_that_cannot_be_settled_is_no_refusal_and_moves_no_state(own_redis, lost):
    async with Relay(own_redis.port) as relay, await RedisStore.open(relay.url) as store:
        journal = await create(store)
        await gm(journal, "say first")
        relay.lose(lost, stay_down=True)
        with pytest.raises(OutcomeUnknown):
            await gm(journal, "say once")
        with pytest.raises(StoreUnavailable):
            await gm(journal, "say never")
        assert journal.seq == 2
        relay.down = False
        assert await gm(journal, "say once") == Accepted(3)
        assert await texts(journal) == ["say first", "say once"]


@pytest.mark.parametrize(("failure", "listed"), [(StoreUnavailable, 1), (OutcomeUnknown, 2)])
async def test_a_refused_next_leaves_no_encounter_behind_and_an_unsettled_one_keeps_it(
    store, monkeypatch, failure, listed
):
    async def fail(encounter, sealed):
        raise failure("No room.")

    journal = await create(store)
    await gm(journal, "add Brick")
    monkeypatch.setattr(store, "append", fail)
    with pytest.raises(failure):
        await gm(journal, "next")
    assert len((await store.catalogue()).listings) == listed
