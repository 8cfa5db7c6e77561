"""What the holder of the host key can do. Nothing here is sent twice, so no encounter is created twice."""

from dataclasses import dataclass

from slugfest_clients.sdk.connection import dial, expect, new_id
from slugfest_clients.sdk.links import Link, server_url
from slugfest_server.messages import Created, CreateRequest, Encounters, EncountersRequest, EncounterSummary


@dataclass(frozen=True)
class NewEncounter:
    """The server keeps only hashes of these links' tokens, so it cannot show them again."""

    gm: Link
    spectator: Link
    public_url: str | None = None
    """Where others reach the server, if it was told; the links use the address that you connected to."""


async def create_encounter(server: str, ruleset: str, *, key: str, title: str | None = None) -> NewEncounter:
    server = server_url(server)
    async with dial(server) as connection:
        created = expect(Created, await connection.ask(CreateRequest(new_id(), ruleset, key, title)))
    return NewEncounter(
        gm=Link(server, created.encounter, created.gm_token),
        spectator=Link(server, created.encounter, created.spectator_token),
        public_url=created.public_url,
    )


async def list_encounters(server: str, *, key: str) -> list[EncounterSummary]:
    async with dial(server_url(server)) as connection:
        return expect(Encounters, await connection.ask(EncountersRequest(new_id(), key))).encounters
