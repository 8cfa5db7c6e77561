"""An encounter on a running server, and the people at it."""

from tests.support.wire import Wire

BRAWL = (
    "option scale=sdc dice=table",
    "add Brick ps=30 strength=superhuman attacks=6 strike=2 sdc=200 hp=50",
    "add Thug ps=12 attacks=4 sdc=60 hp=20",
    "start rolled initiative.Brick=15 initiative.Thug=10",
)


class Table:
    """`async with Table(server) as table:` makes a Rifts encounter, with `table.gm` joined."""

    def __init__(self, server, script=()):
        self.server = server
        self._script = script
        self._wires = []

    async def __aenter__(self):
        self.gm = await self.connect()
        made = await self.gm.need("create", ruleset="rifts", key=self.server.host_key)
        self.encounter = made["encounter"]
        self.gm_token, self.spectator_token = made["gm_token"], made["spectator_token"]
        await self.gm.need("join", encounter=self.encounter, token=self.gm_token)
        for line in self._script:
            await self.gm.command(line)
        return self

    async def __aexit__(self, *_):
        for wire in self._wires:
            wire.drop()

    async def connect(self, server=None, **options):
        self._wires.append(wire := await Wire.open((server or self.server).ws_url, **options))
        return wire

    async def join(self, token, server=None, **options):
        wire = await self.connect(server, **options)
        await wire.need("join", encounter=self.encounter, token=token)
        return wire

    async def invite(self, *controls):
        """The token of a new player's seat."""
        return (await self.gm.need("invite", role="player", controls=controls))["token"]

    async def player(self, *controls, server=None):
        return await self.join(await self.invite(*controls), server)

    async def spectator(self, server=None, **options):
        return await self.join(self.spectator_token, server, **options)

    async def stored_seq(self):
        return (await self.gm.need("view"))["seq"]
