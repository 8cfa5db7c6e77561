"""One encounter, live: the application layer between the rules and a store."""

import asyncio
import dataclasses
import random
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, Self

from slugfest_domain import (
    Answer,
    Command,
    Decision,
    Encounter,
    Limits,
    Refusal,
    Successor,
    decide,
    looks_back,
    open_encounter,
)
from slugfest_events.log.alarms import wall_clock
from slugfest_events.log.entry import EMPTY, Head, Sealed, seal
from slugfest_events.log.errors import LogError, OutcomeUnknown, StoreUnavailable, UnknownEncounter
from slugfest_events.log.history import History, Point, Transition
from slugfest_events.log.lane import is_light
from slugfest_events.log.pictures import pictures_in
from slugfest_events.log.replica import Replica, is_heavy
from slugfest_events.log.store import Appended, Listing, LogStore, Seat
from slugfest_events.log.waits import set_alarm_ahead

_MAX_RACES = 100
_SETTLING_PAUSES = (0.0, 0.1, 0.4)
_LIGHT_WORK = 20_000
_DEFAULT_LIMITS = Limits()
# Players see every face rolled, and enough output gives away a Mersenne Twister's next numbers.
_FAIR_DICE = random.SystemRandom()


class Accepted(NamedTuple):
    """The command is stored as entry `seq`."""

    seq: int


class _Proposal(NamedTuple):
    sealed: Sealed
    state: Encounter
    successor: Successor | None


class Journal(Replica):
    """A replica that also decides commands, and appends them. Get one from `create` or `load`.

    It is safe to call from many tasks, and any number of journals on any nodes may serve one encounter.
    """

    def __init__(
        self, store: LogStore, encounter: str, point: Point, limits: Limits, rng: random.Random | None
    ) -> None:
        super().__init__(store, encounter, point)
        self._limits = limits
        self._light_limits = dataclasses.replace(limits, work=min(limits.work, _LIGHT_WORK))
        self._rng = rng or _FAIR_DICE

    @classmethod
    async def create(
        cls,
        store: LogStore,
        encounter: str,
        ruleset: str,
        title: str = "",
        *,
        seats: Sequence[Seat] = (),
        limits: Limits = _DEFAULT_LIMITS,
        rng: random.Random | None = None,
    ) -> Self:
        """Open a new encounter. An unknown ruleset is a `Refusal`."""
        opening = open_encounter(ruleset, title)
        head = await _open(store, encounter, opening, seats=seats)
        return cls(store, encounter, Point(head, opening.state), limits, rng)

    @classmethod
    async def load(
        cls, store: LogStore, encounter: str, *, limits: Limits = _DEFAULT_LIMITS, rng: random.Random | None = None
    ) -> Self:
        """Read a stored encounter. May raise `UnknownEncounter` or `UnreadableEntry`."""
        head = await store.head(encounter)
        if head == EMPTY:
            raise UnknownEncounter(encounter)
        return cls(store, encounter, await History(store, encounter).point(head.seq), limits, rng)

    async def submit(
        self, command: Command, *, seat: str, command_id: str, only_after: int | None = None
    ) -> Accepted | Answer:
        """Decide a command and store it, exactly once for each seat and id.

        `Refusal` and `StoreUnavailable` mean that this call stored nothing. `OutcomeUnknown` does not.
        With `only_after`, the command is `stale` unless that entry is still the last.
        """
        async with self._lock:
            for _ in range(_MAX_RACES):
                if (reply := await self._attempt(command, seat, command_id, only_after)) is not None:
                    return reply
        raise StoreUnavailable("Other commands kept getting in first. Try again.")

    async def first_reply(self, *, seat: str, command_id: str, text: str) -> Accepted | None:
        """The reply that this id has already had, if any. With other text it is a `Refusal`."""
        probe = await self._store.probe(self.encounter, seat, command_id)
        if probe.seq is None:
            return None
        async with self._lock:
            return await self._repeat(probe.seq, text)

    async def _attempt(
        self, command: Command, seat: str, command_id: str, only_after: int | None
    ) -> Accepted | Answer | None:
        """One try against the state in hand. None if that state was out of date."""
        verdict: _Proposal | Answer | Exception
        try:
            if only_after not in (None, self.seq):
                raise Refusal("stale", "The log has moved on since this command was chosen.")
            verdict = await self._decide(command, seat, command_id)
        except Exception as error:
            verdict = error
        if isinstance(verdict, _Proposal) and verdict.successor is None:
            return await self._commit(verdict.sealed, verdict.state)
        # With no append to check the id and the head, check them here: either one overrules the verdict.
        # A successor waits for the same checks, so that a repeated or outdated `next` opens nothing.
        probe = await self._store.probe(self.encounter, seat, command_id)
        if probe.seq is not None:
            return await self._repeat(probe.seq, command.text)
        if probe.head != self._point.head:
            await self._catch_up()
            return None
        if isinstance(verdict, Exception):
            raise verdict
        if isinstance(verdict, Answer):
            return verdict
        assert verdict.successor
        try:
            await self._open_successor(verdict.successor)
            accepted = await self._commit(verdict.sealed, verdict.state)
        except StoreUnavailable:  # A refusal leaves nothing behind. After `OutcomeUnknown` the log may lead there.
            await self._discard(verdict.successor)
            raise
        if self.state.next != verdict.successor.id:  # Another node got in first, so nothing leads there.
            await self._discard(verdict.successor)
        return accepted

    async def _discard(self, successor: Successor) -> None:
        with suppress(LogError):
            await self._store.delete(successor.id)

    async def _open_successor(self, successor: Successor) -> None:
        """It must exist before the entry that names it, because clients follow at once."""
        listing = await self._store.listing(self.encounter)
        if listing is None:
            raise UnknownEncounter(self.encounter)
        try:
            await _open(self._store, successor.id, successor.opening, campaign=listing.seats_at)
            await self._store.pictures.share(self.encounter, successor.id, pictures_in(successor.opening.state))
        except OutcomeUnknown as error:
            raise StoreUnavailable(str(error)) from error  # The command itself is certainly not stored.

    async def _decide(self, command: Command, seat: str, command_id: str) -> _Proposal | Answer:
        seq = looks_back(self.state, command)
        past = None if seq is None else await self._state_at(seq, self._history)
        if not command.script and is_light(self.state):
            try:
                return self._propose(command, seat, command_id, past, self._light_limits)
            except Refusal as refusal:  # Only trying it shows how much work a command is.
                if refusal.code != "too_large":
                    raise
        return await self._history.lane.run(self._propose, command, seat, command_id, past, self._limits)

    def _propose(
        self, command: Command, seat: str, command_id: str, past: Encounter | None, limits: Limits
    ) -> _Proposal | Answer:
        head, state = self._point
        decided = decide(state, command, self._rng, past=past, limits=limits)
        if isinstance(decided, Answer):
            return decided
        sealed = _seal(head, decided, seat=seat, command_id=command_id, text=command.text)
        return _Proposal(sealed, decided.state, decided.successor)

    async def _commit(self, sealed: Sealed, state: Encounter) -> Accepted | None:
        await set_alarm_ahead(self._store, self.encounter, state)
        step = Transition(sealed.entry, self.state, state)
        if self._on_heavy and is_heavy(step):
            await self._on_heavy(step)
        elif self._on_proposal:
            self._on_proposal(step)
        outcome, seq = await self._append(sealed)
        if outcome == "repeated":
            return await self._repeat(seq, sealed.entry.text)
        if outcome == "conflict":
            await self._catch_up()
            return None
        self._advance(step)
        if state.title != step.before.title:
            with suppress(LogError):  # The command is stored whatever becomes of the catalogue's copy of the title.
                await self._store.retitle(self.encounter, state.title)
        return Accepted(seq)

    async def _append(self, sealed: Sealed) -> Appended:
        try:
            return await self._store.append(self.encounter, sealed)
        except OutcomeUnknown:
            # Any answer to the same entry settles it: after a conflict, a late first copy would conflict too.
            for pause in _SETTLING_PAUSES:
                await asyncio.sleep(pause)
                try:
                    return await self._store.append(self.encounter, sealed)
                except StoreUnavailable:
                    continue
            raise

    async def _repeat(self, seq: int, text: str) -> Accepted:
        try:
            if seq > self.seq:
                await self._catch_up()
            first = await self._entry(seq)
        except LogError as error:
            raise OutcomeUnknown(f"That command id is stored, but its entry cannot be read now. {error}") from error
        if first.text != text:
            raise Refusal("bad_command", "That id was already used for a different command. Give each a new id.")
        return Accepted(seq)


async def _open(
    store: LogStore, encounter: str, opening: Decision, *, seats: Sequence[Seat] = (), campaign: str = ""
) -> Head:
    state = opening.state
    first = _seal(EMPTY, opening, seat="", command_id="", text=f"ruleset {state.ruleset}")
    created = first.entry.time
    listing = Listing(id=encounter, ruleset=state.ruleset, title=state.title, created=created, campaign=campaign)
    await store.create(listing, first, seats)
    return first.entry.head


def _seal(after: Head, decision: Decision, *, seat: str, command_id: str, text: str) -> Sealed:
    now = wall_clock()
    return seal(
        after, time=now, seat=seat, command_id=command_id, text=text, exchange=decision.exchange, events=decision.events
    )
