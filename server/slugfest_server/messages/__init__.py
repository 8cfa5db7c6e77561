"""The wire protocol as types: what clients ask, what the server replies, and what it pushes."""

from slugfest_server.messages.base import PROTOCOL, Message, Rejected, Request, Role
from slugfest_server.messages.hosting import Created, CreateRequest, Encounters, EncountersRequest, EncounterSummary
from slugfest_server.messages.playing import (
    Accepted,
    Answer,
    CommandRequest,
    History,
    HistoryRequest,
    Update,
    View,
    ViewRequest,
)
from slugfest_server.messages.seats import Invited, InviteRequest, JoinRequest, Welcome

__all__ = [
    "PROTOCOL",
    "Accepted",
    "Answer",
    "CommandRequest",
    "CreateRequest",
    "Created",
    "EncounterSummary",
    "Encounters",
    "EncountersRequest",
    "History",
    "HistoryRequest",
    "InviteRequest",
    "Invited",
    "JoinRequest",
    "Message",
    "Rejected",
    "Request",
    "Role",
    "Update",
    "View",
    "ViewRequest",
    "Welcome",
]
