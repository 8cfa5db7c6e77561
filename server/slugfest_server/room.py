"""One live encounter on this node: its journal, who is listening, and what each of them is sent."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import structlog
from websockets.frames import CloseCode

from slugfest_domain import Audience
from slugfest_events import Journal, LogError, Seat, Step
from slugfest_events.reports import report
from slugfest_events.views import view
from slugfest_server.messages import PROTOCOL, Update, Welcome
from slugfest_server.outbox import Outbox, frame
from slugfest_server.seats import audience_of
from slugfest_server.settings import Settings
from slugfest_server.throttle import Throttle

log = structlog.get_logger()


class Member(NamedTuple):
    """One connection's place in a room. `throttle` limits its commands."""

    room: "Room"
    seat: Seat
    audience: Audience
    outbox: Outbox
    throttle: Throttle


def update_for(step: Step, audience: Audience) -> Update:
    told = report(step.before, step.after, step.entry.events, audience)
    return Update(step.entry.seq, step.entry.tip, told.events, told.lines, told.patch)


class Room:
    """Listens to a journal. Nothing here awaits, so no entry can fall between a welcome and the first update."""

    def __init__(self, encounter: str, journal: Journal, settings: Settings, on_broken: Callable[[], None]) -> None:
        self.encounter = encounter
        self.journal = journal
        self._settings = settings
        self._on_broken = on_broken
        self._audiences: defaultdict[Audience, set[Outbox]] = defaultdict(set)
        self._throttles: dict[str, Throttle] = {}
        journal.follow(self)

    def admit(self, seat: Seat, outbox: Outbox) -> Member:
        """Starts pushing updates to `outbox`. Send it a welcome before the next await."""
        throttle = Throttle(self._settings.rate, self._settings.burst)
        if seat.role != "spectator":  # Spectators share one seat, so each connection keeps its own limit.
            throttle = self._throttles.setdefault(seat.id, throttle)
        member = Member(self, seat, audience_of(seat), outbox, throttle)
        self._audiences[member.audience].add(outbox)
        return member

    def dismiss(self, member: Member) -> None:
        outboxes = self._audiences[member.audience]
        outboxes.discard(member.outbox)
        if not outboxes:
            del self._audiences[member.audience]

    def welcome(self, audience: Audience, reply_to: str | None = None) -> Welcome:
        journal = self.journal
        seen = view(journal.state, audience)
        return Welcome(PROTOCOL, journal.seq, journal.tip, audience.role, sorted(audience.controls), seen, reply_to)

    def on_step(self, step: Step) -> None:
        self._broadcast(lambda audience: update_for(step, audience))

    def on_rewind(self) -> None:
        log.warning("the log went backwards; resyncing clients", encounter=self.encounter, seq=self.journal.seq)
        self._broadcast(self.welcome)

    def on_failure(self, error: LogError) -> None:
        log.error("cannot follow the log", encounter=self.encounter, reason=str(error))
        self._on_broken()
        for outboxes in self._audiences.values():
            for outbox in outboxes:
                outbox.close(CloseCode.TRY_AGAIN_LATER, "The encounter's log cannot be read.")

    def _broadcast(self, message_for: Callable[[Audience], Update | Welcome]) -> None:
        for audience, outboxes in self._audiences.items():
            try:
                data = frame(message_for(audience))
            except Exception:
                # Skipping the message would leave a gap. Joining again gives these clients a whole view.
                log.exception("cannot tell an audience", encounter=self.encounter, seq=self.journal.seq)
                for outbox in outboxes:
                    outbox.close(CloseCode.TRY_AGAIN_LATER, "An update could not be sent.")
            else:
                for outbox in outboxes:
                    outbox.push(data)
