"""The wire protocol as types: what clients ask, what the server replies, and what it pushes."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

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
    "ServerMessage",
    "Update",
    "View",
    "ViewRequest",
    "Welcome",
]

PROTOCOL = 1

Role = Literal["gm", "player", "spectator"]
RequestId = Annotated[str, Meta(min_length=1, max_length=64)]
Seq = Annotated[int, Meta(ge=0, le=2**53)]
Json = dict[str, Any]


class Message(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    """One JSON text frame. A field left at its default is not sent."""


class Request(Message, frozen=True):
    """Anything a client sends. Its reply repeats `id`."""

    id: RequestId


class CreateRequest(Request, frozen=True, tag="create"):
    ruleset: str
    key: str
    title: str | None = None


class EncountersRequest(Request, frozen=True, tag="encounters"):
    key: str


class JoinRequest(Request, frozen=True, tag="join"):
    encounter: str
    token: str


class InviteRequest(Request, frozen=True, tag="invite"):
    role: Role
    controls: list[str] | None = None


class CommandRequest(Request, frozen=True, tag="command"):
    text: str
    moment: str | None = None


class ViewRequest(Request, frozen=True, tag="view"):
    at: Seq | None = None


class HistoryRequest(Request, frozen=True, tag="history"):
    after: Seq
    limit: Annotated[int, Meta(ge=1, le=2**53)] | None = None
    tip: str | None = None


class Rejected(Message, frozen=True, tag="rejected"):
    """A refusal. `id` is null when the frame had none that could be read."""

    id: str | None
    code: str
    message: str
    retry_after: float | None = None


class Created(Message, frozen=True, tag="created"):
    id: str
    encounter: str
    gm_token: str
    spectator_token: str
    public_url: str | None = None


class EncounterSummary(Struct, frozen=True):
    encounter: str
    ruleset: str
    title: str
    created: float
    """Seconds since the Unix epoch."""
    seq: int


class Encounters(Message, frozen=True, tag="encounters"):
    id: str
    encounters: list[EncounterSummary]


class Welcome(Message, frozen=True, tag="welcome"):
    """The reply to `join`; without an `id`, a push that replaces the client's view and `seq`."""

    protocol: int
    seq: int
    tip: str
    role: Role
    controls: list[str]
    view: Json
    id: str | None = None


class Invited(Message, frozen=True, tag="invited"):
    id: str
    token: str


class Accepted(Message, frozen=True, tag="accepted"):
    id: str
    seq: int


class Answer(Message, frozen=True, tag="answer"):
    """The reply to a command that stores nothing."""

    id: str
    lines: list[str]
    data: Any = None


class View(Message, frozen=True, tag="view"):
    id: str
    seq: int
    view: Json


class Update(Message, frozen=True, tag="update"):
    """One log entry, as one audience may see it."""

    seq: int
    tip: str
    events: list[Any]
    lines: list[str]
    patch: Json


class History(Message, frozen=True, tag="history"):
    id: str
    updates: list[Update]
    more: bool


ServerMessage = Rejected | Created | Encounters | Welcome | Invited | Accepted | Answer | View | Update | History
