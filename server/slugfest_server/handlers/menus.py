"""Putting a move together: the menu, what a move would take, and its odds."""

import msgspec

import slugfest_domain as domain
from slugfest_domain.menu.offers import Query, commanded_fighter, worded
from slugfest_domain.menu.plan import plan as plan_of
from slugfest_domain.menu.preview import preview as preview_of
from slugfest_events.log.lane import is_light
from slugfest_protocol import Answer
from slugfest_protocol import menus as wire
from slugfest_server.handlers import commands
from slugfest_server.handlers.base import check_length
from slugfest_server.session import Session


async def menu(session: Session, request: wire.MenuRequest) -> wire.Menu:
    member = session.require_member()
    check_length("A name", request.fighter, session.node.settings.max_command_length)
    journal = member.room.journal  # It has every entry that this connection has been told of.
    seq, state, audience = journal.seq, journal.state, member.audience
    fighter, sees_all = commanded_fighter(state, audience, request.fighter), bool(state.sight) and audience.role == "gm"
    query = Query(fighter, request.complete, request.move, request.target, sees_all, request.brief)
    offers = await member.room.menus.get(state, query)
    moves = await member.room.lane.run(worded, offers, state, audience, light=is_light(state))
    return wire.Menu(request.id, seq, state.moment, moves)


async def preview(session: Session, request: wire.PreviewRequest) -> wire.Previews:
    member = session.require_member()
    for text in request.commands:
        check_length("A command", text, session.node.settings.max_command_length)
    state, audience, limits = member.room.journal.state, member.audience, session.node.rooms.limits
    found = await member.room.lane.run(lambda: [preview_of(state, audience, text, limits) for text in request.commands])
    return wire.Previews(request.id, msgspec.convert(found, list[wire.Preview]))


async def odds(session: Session, request: wire.OddsRequest) -> Answer:
    member = session.require_member()
    check_length("A command", request.command, session.node.settings.max_command_length)
    order = domain.Command(f"quick odds {request.command}", member.audience)
    return await commands.odds(session, member, request.id, order)


async def plan(session: Session, request: wire.PlanRequest) -> wire.Plan:
    member = session.require_member()
    check_length("A command", request.command, session.node.settings.max_command_length)
    state, limits = member.room.journal.state, session.node.rooms.limits
    found = await member.room.lane.run(plan_of, state, member.audience, request.command, limits)
    return msgspec.convert({"id": request.id, **found}, wire.Plan)
