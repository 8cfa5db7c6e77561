"""The async Python client: create encounters, take a seat, send commands and follow the fight."""

from slugfest_clients.errors import BadLink, Refused, SlugfestError, Unreachable
from slugfest_clients.sdk.host import NewEncounter, create_encounter, list_encounters
from slugfest_clients.sdk.links import Link
from slugfest_clients.sdk.seat import Change, Offline, Seat, Synced, join
from slugfest_server.messages import Accepted, Answer, EncounterSummary, Update

__all__ = [
    "Accepted",
    "Answer",
    "BadLink",
    "Change",
    "EncounterSummary",
    "Link",
    "NewEncounter",
    "Offline",
    "Refused",
    "Seat",
    "SlugfestError",
    "Synced",
    "Unreachable",
    "Update",
    "create_encounter",
    "join",
    "list_encounters",
]
