"""Giving commands."""

import contextlib

import slugfest_domain as domain
from slugfest_domain import Refusal
from slugfest_events import StoreUnavailable
from slugfest_server import messages as wire
from slugfest_server.handlers.base import Handlers, check_length
from slugfest_server.room import Member
from slugfest_server.session import Session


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


async def first_reply(member: Member, request: wire.CommandRequest) -> wire.Accepted | None:
    """The reply that this id has had already, which outranks the server's own refusals."""
    with contextlib.suppress(StoreUnavailable):
        journal = member.room.journal
        if first := await journal.first_reply(seat=member.seat.id, command_id=request.id, text=request.text):
            return wire.Accepted(request.id, first.seq)
    return None


HANDLERS: Handlers = {wire.CommandRequest: command}
