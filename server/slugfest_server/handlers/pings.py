"""Pointing at the map."""

from slugfest_domain import Refusal
from slugfest_events.projections.views import thing_view
from slugfest_protocol.seats import Ping, PingRequest
from slugfest_server.rooms.presence import PUBLIC
from slugfest_server.session import Session


async def ping(session: Session, request: PingRequest) -> Ping:
    """It goes to everybody, so it is signed with a name that everybody may know."""
    member = session.require_member()
    if member.seat.role == "spectator":
        raise Refusal("not_allowed", "Spectators cannot ping the map.")
    member.throttle.spend()
    state = member.room.journal.state
    fighters = (state.things[id] for id in sorted(member.seat.controls) if id in state.things)
    known = (seen["name"] for each in fighters if (seen := thing_view(state, each, PUBLIC)))
    name = "GM" if member.seat.role == "gm" else next(known, "A player")
    await member.room.pings.send(Ping(request.at, name))
    return Ping(request.at, name, request.id)
