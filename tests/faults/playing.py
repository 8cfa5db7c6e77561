"""Fights played through the SDK, and the record of what each client was told."""

import asyncio
import secrets
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field, replace
from importlib import import_module

from slugfest_clients.sdk import Accepted, Refused, Synced, Unreachable, Update, create_encounter, join, set_portrait
from tests.support.pictures import picture
from tests.support.servers import HOST_KEY, eventually

PATIENCE = 90
COMMANDS_IN_A_FIGHT = 60
FIGHTS_IN_A_CAMPAIGN = 3
RULINGS = ("damage {} 1", "heal {} 2D6", "undo", "redo", "roll 3D6 secret=yes", "set {} auto=yes", "resume", "turn {}")


@dataclass
class Sent:
    """A command, with the `seq` that acknowledged it or the code that refused it."""

    seat: str
    id: str
    text: str
    seq: int | None = None
    refusal: str | None = None


@dataclass
class Witness:
    """One client: the entry that it joined at, each (seq, tip) since, and where it ended."""

    role: str
    controls: list
    joined_at: int
    heard: list = field(default_factory=list)
    was_rewound: bool = False
    seq: int = 0
    view: dict = field(default_factory=dict)


@dataclass
class Record:
    ruleset: str
    encounter: str
    sent: list = field(default_factory=list)
    witnesses: list = field(default_factory=list)
    portraits: list = field(default_factory=list)
    """For each upload that was not refused, the `seq` that acknowledged it, or None if no reply came."""
    next: str | None = None
    """The encounter that the table's clients were led to."""
    is_by_post: bool = False

    @property
    def acknowledged(self):
        return [sent for sent in self.sent if sent.seq]


async def insist(attempt):
    """Repeats what the SDK leaves to its caller: a first connection, and a request that was cleanly refused."""
    async with asyncio.timeout(PATIENCE):
        while True:
            try:
                return await attempt()
            except Refused as refusal:
                if refusal.code != "unavailable":
                    raise
            except Unreachable:
                pass
            await asyncio.sleep(0.2)


async def send(record, seat, text, **options):
    record.sent.append(sent := Sent(seat.id, secrets.token_hex(8), text))
    try:
        reply = await seat.command(text, id=sent.id, **options)
    except Refused as refusal:
        sent.refusal = refusal.code
        raise
    assert isinstance(reply, Accepted), text
    sent.seq = reply.seq


class Table:
    """A GM, two players and two spectators, spread over the nodes, who play one campaign after another."""

    def __init__(self, site, ruleset, rng, *, is_plain=False):
        """A plain table has no deadline, pictures or `next`."""
        self.records = []
        self.replies = Counter()
        """How many commands were `accepted`, and how many got each refusal."""
        self.gm = self.gallery = None
        """While a fight is on: the GM's seat, and the door of one spectator."""
        self.in_use = asyncio.Lock()
        """Whoever holds this keeps the present fight from ending."""
        self._site, self._ruleset, self._rng = site, ruleset, rng
        self._is_plain, self._is_hurried, self._wants_portrait = is_plain, False, False

    async def play(self, closing):
        while not closing.is_set():
            links = []
            for fights_left in reversed(range(1 if self._is_plain else FIGHTS_IN_A_CAMPAIGN)):
                async with AsyncExitStack() as stack:
                    links = await self._fight(stack, closing, links, goes_on=bool(fights_left))
                if not links:
                    break

    async def send(self, seat, text, **options):
        try:
            await send(self.records[-1], seat, text, **options)
        except Refused as refusal:
            self.replies[refusal.code] += 1
            raise
        self.replies["accepted"] += 1

    def hurry(self):
        self._is_hurried = True

    def want_portrait(self):
        self._wants_portrait = True

    async def _fight(self, stack, closing, links, *, goes_on):
        """With no links, it opens a campaign. It gives the links to the following fight, if there is one."""
        home = self._rng.randrange(len(self._site.nodes))
        doors = [await stack.enter_async_context(self._site.door(home + step)) for step in range(5)]
        made = None if links else await insist(lambda: create_encounter(doors[0].url, self._ruleset, key=HOST_KEY))
        gm_link, *links = links or [made.gm]
        self.records.append(record := Record(self._ruleset, gm_link.encounter))
        self._listeners = []
        gm = await self._sit(stack, gm_link, doors[0])
        for line in [*(self._scene() if made else ()), "start"]:
            await insist(lambda line=line: self.send(gm, line))
        if made:
            fighters = list(gm.view["fighters"])[:2]
            links = [await insist(lambda id=id: gm.invite("player", [f"@{id}"])) for id in fighters]
            links += [made.spectator] * 2
        seats = [gm] + [await self._sit(stack, link, door) for link, door in zip(links, doors[1:], strict=False)]
        self.gm, self.gallery = gm, doors[len(links)]
        self._is_hurried, self._wants_portrait = False, self._wants_portrait or bool(made and not self._is_plain)
        enough = len(record.sent) + COMMANDS_IN_A_FIGHT

        def is_over():
            return closing.is_set() or self._is_hurried or len(record.sent) >= enough

        async with asyncio.TaskGroup() as group:
            for seat in seats[:-2]:
                group.create_task(self._take_part(seat, is_over))
            group.create_task(self._upload_portraits(gm, is_over))
        async with self.in_use:
            self.gm = self.gallery = None
        async with asyncio.timeout(PATIENCE):
            for seat in seats:
                await seat.wait_for(max(sent.seq for sent in record.acknowledged))
        return await self._go_on(seats) if goes_on and not closing.is_set() else []

    def _scene(self):
        scene = import_module(f"tests.domain.{self._ruleset}.scenes").random_scene(self._rng)
        return [*scene, "option deadline=2s"] if not self._is_plain and self._rng.random() < 0.5 else scene

    async def _upload_portraits(self, gm, is_over):
        while not is_over():
            await asyncio.sleep(0.2)
            if self._wants_portrait:
                # The SDK sends no upload twice, so the GM tries another picture until one is acknowledged.
                self._wants_portrait = not await self._upload_portrait(gm)

    async def _upload_portrait(self, gm):
        portraits, fighter = self.records[-1].portraits, f"@{next(iter(gm.view['fighters']))}"
        path = self._site.file(f"{self._ruleset}.png", picture(colour=f"#{self._rng.getrandbits(24):06x}"))
        portraits.append(None)
        try:
            async with self._site.door_to_oldest() as door:
                portraits[-1] = (await set_portrait(replace(gm.link, server=door.url), fighter, path)).seq
        except Refused:
            portraits.pop()
            return False
        except Unreachable:
            return False
        return True

    async def _go_on(self, seats):
        """Every client must follow `next` by itself."""
        gm, record = seats[0], self.records[-1]
        await asyncio.sleep(0)  # The listeners take in the last update first.
        for listener in self._listeners:
            listener.cancel()
        everybody = ",".join(f"@{id}" for id in gm.view["fighters"])
        await insist(lambda: self.send(gm, f"next rested=yes fighters={everybody}"))
        await eventually(lambda: all(seat.link.encounter != record.encounter for seat in seats))
        [record.next] = {seat.link.encounter for seat in seats}
        return [seat.link for seat in seats]

    async def _sit(self, stack, link, door):
        link = replace(link, server=door.url)
        seat = await insist(lambda: stack.enter_async_context(join(link, patience=PATIENCE)))
        self.records[-1].witnesses.append(witness := Witness(seat.role, seat.controls, seat.seq))
        witness.seq, witness.view = seat.seq, seat.view
        self._listeners.append(asyncio.create_task(listen(seat, seat.changes(), witness)))
        stack.callback(self._listeners[-1].cancel)
        stack.push_async_callback(asyncio.sleep, 0)  # The listener takes in the last update first.
        return seat

    async def _take_part(self, seat, is_over):
        while not is_over():
            await self._site.pace.think(self._rng)
            with suppress(Refused):
                await self._act(seat)

    async def _act(self, seat):
        rng, view = self._rng, seat.view
        up = view.get("prompt", {}).get("who") or view.get("turn")
        if (seat.role == "gm" or up in seat.controls) and rng.random() < 0.75:
            # The GM races the player for the turn, so one of them is often stale.
            menu = await seat.moves()
            moves = [move for moves in menu.moves.values() for move in moves if move.get("choices")]
            if moves := [move for move in moves if move["kind"] != "other"] or moves:
                return await self.send(seat, rng.choice(rng.choice(moves)["choices"])["command"], moment=menu.moment)
        if seat.role == "gm":
            return await self.send(seat, rng.choice(RULINGS).format(f"@{rng.choice(list(view['fighters']))}"))
        return await self.send(seat, rng.choice(["say Take that!", "roll 2D6", "wait"])) if rng.random() < 0.4 else None


async def listen(seat, changes, witness):
    async for change in changes:
        if isinstance(change, Update):
            witness.heard.append((change.seq, change.tip))
        witness.was_rewound |= isinstance(change, Synced) and change.rewound
        witness.seq, witness.view = seat.seq, seat.view
