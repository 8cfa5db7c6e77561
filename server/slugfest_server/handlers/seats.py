"""Taking a seat, and managing the seats of others."""

import structlog

import slugfest_domain as domain
from slugfest_domain import Refusal
from slugfest_server import messages as wire
from slugfest_server.handlers.base import Handlers
from slugfest_server.seats import find_seat, new_seat
from slugfest_server.session import Session

log = structlog.get_logger()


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


HANDLERS: Handlers = {wire.JoinRequest: join, wire.InviteRequest: invite}
