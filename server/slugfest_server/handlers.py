"""One function for each kind of request. It returns the reply, or raises a `Refusal`."""

import contextlib
import unicodedata
from collections.abc import Awaitable, Callable
from typing import Any, cast

import msgspec
import structlog

import slugfest_domain as domain
from slugfest_domain import Refusal
from slugfest_events import Journal, NoSuchEntry, StoreUnavailable
from slugfest_events.views import view as view_of
from slugfest_server import messages as wire
from slugfest_server.outbox import encode
from slugfest_server.room import Member, update_for
from slugfest_server.seats import find_seat, new_encounter_id, new_seat
from slugfest_server.session import Session

# Room in a history reply for all but its updates, with an id whose every character needs escaping.
HISTORY_ENVELOPE_BYTES = 512

log = structlog.get_logger()


async def create(session: Session, request: wire.CreateRequest) -> wire.Created:
    node, title = session.node, (request.title or "").strip()
    check_length("A title", title, node.settings.max_title_length)
    session.require_host(request.key)
    if any(unicodedata.category(character) == "Cc" for character in title):
        raise Refusal("bad_command", "A title is one line of text, with no control characters.")
    encounter = new_encounter_id()
    (gm, gm_token), (spectator, spectator_token) = new_seat("gm"), new_seat("spectator")
    journal = await Journal.create(node.store, encounter, request.ruleset, title, seats=[gm, spectator])
    await journal.close()
    log.info("created an encounter", encounter=encounter, ruleset=journal.state.ruleset)
    return wire.Created(request.id, encounter, gm_token, spectator_token, node.settings.public_url)


async def encounters(session: Session, request: wire.EncountersRequest) -> wire.Encounters:
    session.require_host(request.key)
    page = await session.node.store.catalogue()
    listings = list(page.listings)
    while page.cursor is not None:
        page = await session.node.store.catalogue(cursor=page.cursor)
        listings += page.listings
    found = [wire.EncounterSummary(it.id, it.ruleset, it.title, it.created / 1000, it.seq) for it in listings]
    return wire.Encounters(request.id, found)


async def join(session: Session, request: wire.JoinRequest) -> wire.Welcome:
    if session.has_joined:
        raise Refusal("not_allowed", "This connection has already joined an encounter. Open another to join again.")
    seat = await find_seat(session.node.store, request.encounter, request.token)
    log.debug("joining", encounter=request.encounter, seat=seat.id, role=seat.role)
    return await session.enter(request.encounter, seat, request.id)


async def invite(session: Session, request: wire.InviteRequest) -> wire.Invited:
    names = request.controls or []
    if len(names) > (most := session.node.settings.max_fighters):
        raise Refusal("too_large", f"A seat can control at most {most:,} fighters, not {len(names):,}.")
    room = session.require_gm("invite people").room
    if names and request.role != "player":
        raise Refusal("bad_command", "Only a player's seat controls fighters. Leave out controls, or invite a player.")
    await room.journal.catch_up()
    seat, token = new_seat(request.role, frozenset(domain.find_fighter(room.journal.state, name) for name in names))
    await session.node.store.add_seat(room.encounter, seat)
    log.info("added a seat", encounter=room.encounter, seat=seat.id, role=seat.role)
    return wire.Invited(request.id, token)


async def command(session: Session, request: wire.CommandRequest) -> wire.Accepted | wire.Answer:
    member = session.require_member()
    try:
        check_length("A command", request.text, session.node.settings.max_command_length)
        member.throttle.spend()
    except Refusal:
        if repeated := await first_reply(member, request):
            return repeated
        raise
    order = domain.Command(request.text, member.audience, request.moment)
    outcome = await member.room.journal.submit(order, seat=member.seat.id, command_id=request.id)
    if isinstance(outcome, domain.Answer):
        return wire.Answer(request.id, list(outcome.lines), outcome.data)
    return wire.Accepted(request.id, outcome.seq)


async def view(session: Session, request: wire.ViewRequest) -> wire.View:
    member = session.require_member()
    journal = member.room.journal
    await journal.catch_up()
    if request.at is None:
        return wire.View(request.id, journal.seq, view_of(journal.state, member.audience))
    return wire.View(request.id, request.at, view_of(await journal.state_at(request.at), member.audience))


async def history(session: Session, request: wire.HistoryRequest) -> wire.History:
    member = session.require_member()
    journal = member.room.journal
    await journal.catch_up()
    if request.tip is not None and not await is_tip_at(journal, request.after, request.tip):
        raise Refusal("stale", f"Entry {request.after} is not the one that you saw. Join again for a fresh view.")
    space = session.node.settings.max_history_bytes - HISTORY_ENVELOPE_BYTES
    updates = await page_of_updates(member, request.after, request.limit, space)
    more = request.after + len(updates) < journal.seq
    # They were encoded to be measured, and Raw spares encoding them again.
    return wire.History(request.id, cast("list[wire.Update]", updates), more)


HANDLERS: dict[type[wire.Request], Callable[[Session, Any], Awaitable[wire.Message]]] = {
    wire.CreateRequest: create,
    wire.EncountersRequest: encounters,
    wire.JoinRequest: join,
    wire.InviteRequest: invite,
    wire.CommandRequest: command,
    wire.ViewRequest: view,
    wire.HistoryRequest: history,
}


def check_length(what: str, text: str, most: int) -> None:
    if len(text) > most:
        raise Refusal("too_large", f"{what} can have at most {most:,} characters, and this has {len(text):,}.")


async def first_reply(member: Member, request: wire.CommandRequest) -> wire.Accepted | None:
    """The reply that this id has had already, which outranks the server's own refusals."""
    with contextlib.suppress(StoreUnavailable):
        journal = member.room.journal
        if first := await journal.first_reply(seat=member.seat.id, command_id=request.id, text=request.text):
            return wire.Accepted(request.id, first.seq)
    return None


async def is_tip_at(journal: Journal, seq: int, tip: str) -> bool:
    try:
        return await journal.tip_at(seq) == tip
    except NoSuchEntry:
        return False


async def page_of_updates(member: Member, after: int, limit: int | None, space: int) -> list[msgspec.Raw]:
    """As many encoded updates as fit in `space` bytes, and the first one even if it does not."""
    journal = member.room.journal
    updates: list[msgspec.Raw] = []
    async for step in journal.steps(after=min(after, journal.seq)):
        update = encode(update_for(step, member.audience))
        space -= len(update) + len(b",")
        if updates and space < 0:
            break
        updates.append(msgspec.Raw(update))
        if len(updates) == limit:
            break
    return updates
