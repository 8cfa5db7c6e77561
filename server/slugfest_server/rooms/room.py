"""One live encounter on this node: its journal, who is listening, and what each of them is sent."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import structlog
from websockets.frames import CloseCode

from slugfest_domain import Audience
from slugfest_events import Journal, Listing, LogError, Seat, Store, Transition, UnknownEncounter
from slugfest_events.log.lane import Lane
from slugfest_events.projections.reports import Reporter
from slugfest_events.projections.summaries import Summaries
from slugfest_protocol import PROTOCOL, Countdown, Message, Presence, Update, Welcome
from slugfest_protocol.base import Json
from slugfest_server.connection.outbox import Outbox, frame
from slugfest_server.connection.throttle import Throttle
from slugfest_server.metrics import meter
from slugfest_server.rooms.autopilot import Autopilot
from slugfest_server.rooms.deadline import Deadline
from slugfest_server.rooms.menus import SharedMenus
from slugfest_server.rooms.pings import Pings
from slugfest_server.rooms.presence import PUBLIC, PresenceTracker
from slugfest_server.rooms.prompt_timer import PromptTimer
from slugfest_server.rooms.seats import audience_of
from slugfest_server.rooms.spectator_feed import SpectatorFeed
from slugfest_server.rooms.views import SharedViews, encoded_view
from slugfest_server.settings import Settings

T = TypeVar("T")

log = structlog.get_logger()


@dataclass(eq=False, slots=True)
class Member:
    """One connection's place in a room. The GM can change its seat meanwhile. `throttle` limits its commands."""

    room: "Room"
    seat: Seat
    outbox: Outbox
    throttle: Throttle

    @property
    def audience(self) -> Audience:
        return audience_of(self.seat)


def updates_of(step: Transition) -> Callable[[Audience], Update]:
    """Gives an entry's update for each audience, with the work shared between them."""
    entry, tip = step.entry, step.entry.tip
    reporter: Reporter | None = None

    def update_for(audience: Audience) -> Update:
        nonlocal reporter
        # Made on first use, where a fault closes the clients instead of leaving them a gap.
        reporter = reporter or Reporter(step.before, step.after, entry.events)
        told = reporter.to(audience)
        exchange = entry.exchange if told.lines and entry.exchange != entry.seq else None
        return Update(entry.seq, tip, told.events, told.lines, told.patch, exchange, told.line_info)

    return update_for


def update_for(step: Transition, audience: Audience) -> Update:
    return updates_of(step)(audience)


class Frames(dict[Audience, bytes | None]):
    """One piece of news for each audience, framed when it is first asked for."""

    def __init__(self, make: Callable[[Audience], bytes | None]) -> None:
        self._make = make

    def __missing__(self, audience: Audience) -> bytes | None:
        self[audience] = data = self._make(audience)
        return data


class Room:
    """Listens to a journal. Telling never awaits, so no entry can fall between a welcome and the first update."""

    def __init__(
        self,
        listing: Listing,
        journal: Journal,
        store: Store,
        settings: Settings,
        on_broken: Callable[[], None],
    ) -> None:
        self.encounter = listing.id
        self.campaign = listing.campaign
        self.journal = journal
        self.lane = Lane()
        """For putting moves together. Whatever can wait goes in the journal's."""
        self.menus = SharedMenus(self.lane)
        self.views = SharedViews(journal)
        self.summaries = Summaries(journal)
        self._update_lane = Lane()
        self.presence = PresenceTracker(listing, store, settings, self)
        self.pings = Pings(listing.id, store, self.tell_everybody)
        self._settings = settings
        self._on_broken = on_broken
        self._members: dict[Seat, set[Member]] = {}
        self._spectators = SpectatorFeed()
        self._throttles: dict[str, Throttle] = {}
        self._autopilot = Autopilot(journal, settings.autopilot_seconds, self.presence.taken_over)
        self._timer = PromptTimer(journal, self._tell_countdown)
        self.deadline = Deadline(
            listing, journal, store, self.presence, settings.autopilot_seconds, self._tell_countdown
        )
        self._presence_told: dict[bool, Presence] = {}
        """What was last pushed to GMs (True) and to the others."""
        self._proposed: tuple[Transition, Frames, asyncio.Task[None] | None] | None = None
        journal.follow(self, on_proposal=self._on_proposal, on_heavy=self._on_heavy)

    def admit(self, seat: Seat, outbox: Outbox) -> Member:
        """Starts pushing updates to `outbox`. Send it a welcome before the next await."""
        throttle = Throttle(self._settings.rate, self._settings.burst)
        if seat.role == "spectator":  # Spectators share one seat, so each connection keeps its own limit.
            self._spectators.add(outbox)
        else:
            throttle = self._throttles.setdefault(seat.id, throttle)
        member = Member(self, seat, outbox, throttle)
        self._members.setdefault(seat, set()).add(member)
        self.presence.note_arrival()
        asyncio.get_running_loop().call_soon(self._brief, member)
        return member

    def dismiss(self, member: Member) -> None:
        self._spectators.discard(member.outbox)
        members = self._members.get(member.seat, set())
        members.discard(member)
        if not members:
            self._members.pop(member.seat, None)
            self._reconsider_timers()
        self.presence.note_departure()

    def welcome(self, seat: Seat, reply_to: str | None = None, seen: Json | None = None) -> Welcome:
        journal = self.journal
        seen = seen or encoded_view(journal.state, audience_of(seat))
        controls, is_sequel = sorted(seat.controls), bool(self.campaign)
        return Welcome(PROTOCOL, journal.seq, journal.tip, seat.role, controls, seen, reply_to, seat.id, is_sequel)

    async def latest(self) -> Journal:
        """The journal, once it has every entry that any node has acknowledged."""
        await self.journal.catch_up()
        return self.journal

    async def close(self) -> None:
        self.pings.close()
        await self._autopilot.close()
        await self._timer.close()
        await self.deadline.close()
        await self.presence.close()
        await self.journal.close()

    def tell_everybody(self, message: Message) -> None:
        """For news that is no secret, and no part of the log."""
        self._broadcast(self._frames(lambda _: message))

    def occupancy(self) -> dict[Seat, int]:
        return {seat: len(members) for seat, members in self._members.items()}

    def reseat(self, old: Seat, new: Seat | None) -> None:
        members = self._members.pop(old, set())
        if new is None:
            for member in members:
                member.outbox.close(CloseCode.POLICY_VIOLATION, "This link has been revoked.")
        elif members:
            self._members.setdefault(new, set()).update(members)
            for member in members:
                member.seat = new
            if new.controls != old.controls:
                self._push(members, self._framed(self.welcome, new))
        self._reconsider_timers()

    def on_attendance(self) -> None:
        for for_gm in (True, False):
            presence = self.presence.message(self.journal.state, for_gm=for_gm)
            if presence != self._presence_told.get(for_gm):
                self._presence_told[for_gm], data = presence, frame(presence)
                for seat, members in self._members.items():
                    if seat.role == ("gm" if for_gm else "player"):
                        self._push(members, data)
                if self._spectators and not for_gm:
                    self._spectators.push(data)
        if not self._members:
            self._presence_told.clear()
        self._reconsider_timers()

    def on_step(self, step: Transition) -> None:
        proposed, self._proposed = self._proposed, None
        self._broadcast(proposed[1] if proposed and proposed[0] is step else self._frames(updates_of(step)))
        self._reconsider_timers()

    def on_rewind(self) -> None:
        meter.count("rewinds")
        self.summaries = Summaries(self.journal)
        log.warning("the log went backwards; resyncing clients", encounter=self.encounter, seq=self.journal.seq)
        for seat, members in self._members.items():
            self._push(members, self._framed(self.welcome, seat))
        self._reconsider_timers()

    def on_failure(self, error: LogError) -> None:
        if isinstance(error, UnknownEncounter):
            log.info("closing a deleted encounter", encounter=self.encounter)
        else:
            log.error("cannot follow the log", encounter=self.encounter, reason=str(error))
        self._on_broken()
        for members in self._members.values():
            for member in members:
                member.outbox.close(CloseCode.TRY_AGAIN_LATER, "The encounter's log cannot be read.")

    def _on_proposal(self, step: Transition) -> None:
        """Frames the updates while the store is busy writing. They go nowhere until it has."""
        frames = self._frames(updates_of(step))
        self._proposed = step, frames, asyncio.create_task(self._frame_ahead(frames))

    async def _on_heavy(self, step: Transition) -> None:
        frames, audiences = self._frames(updates_of(step)), {audience_of(seat) for seat in self._members}
        await self._update_lane.run(lambda: [frames[audience] for audience in audiences])
        self._proposed = step, frames, None

    async def _frame_ahead(self, frames: Frames) -> None:
        await asyncio.sleep(0)  # Gives way to the task that sends the append, so that framing overlaps the write.
        for seat in self._members:
            frames[audience_of(seat)]

    def _brief(self, member: Member) -> None:
        """Tells a newcomer, after the welcome, what the others were pushed earlier."""
        for_gm = member.seat.role == "gm"
        if (told := self._presence_told.get(for_gm)) and told == self.presence.message(
            self.journal.state, for_gm=for_gm
        ):
            member.outbox.push(frame(told))
        else:
            self._presence_told.pop(for_gm, None)  # So the next update of presence goes to everybody.
        if countdown := self._countdown():
            member.outbox.push(frame(countdown))
        self._reconsider_timers()

    def _reconsider_timers(self) -> None:
        for timed_seat in (self._autopilot, self._timer):
            timed_seat.reconsider(watched=bool(self._members))
        self.deadline.reconsider()

    def _countdown(self) -> Countdown | None:
        """Of the prompt timer and the deadline, the one that runs out first."""
        counting = filter(None, [self._timer.countdown(), self.deadline.countdown()])
        return min(counting, key=lambda countdown: countdown.seconds, default=None)

    def _tell_countdown(self, changed: Countdown) -> None:
        self.tell_everybody(self._countdown() or changed)

    def _frames(self, message_for: Callable[[Audience], Message]) -> Frames:
        return Frames(lambda audience: self._framed(message_for, audience))

    def _broadcast(self, frames: Frames) -> None:
        for seat, members in self._members.items():
            if seat.role != "spectator":
                self._push(members, frames[audience_of(seat)])
        if self._spectators:
            self._tell_spectators(frames[PUBLIC])

    def _tell_spectators(self, data: bytes | None) -> None:
        if data is not None:
            self._spectators.push(data)
            return
        for seat, members in self._members.items():
            if seat.role == "spectator":
                self._push(members, None)

    def _framed(self, message_for: Callable[[T], Message], whom: T) -> bytes | None:
        try:
            return frame(message_for(whom))
        except Exception:
            log.exception("cannot tell an audience", encounter=self.encounter, seq=self.journal.seq)
            return None

    @staticmethod
    def _push(members: set[Member], data: bytes | None) -> None:
        for member in members:
            if data is None:  # Skipping a message would leave a gap. Joining again gives a whole view.
                member.outbox.close(CloseCode.TRY_AGAIN_LATER, "An update could not be sent.")
            else:
                member.outbox.push(data)
