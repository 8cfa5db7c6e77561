"""Taking a seat, and giving seats to others."""

from slugfest_server.messages.base import Json, Message, Request, Role


class JoinRequest(Request, frozen=True, tag="join"):
    encounter: str
    token: str


class Welcome(Message, frozen=True, tag="welcome"):
    """The reply to `join`; without an `id`, a push that replaces the client's view and `seq`."""

    protocol: int
    seq: int
    tip: str
    role: Role
    controls: list[str]
    view: Json
    id: str | None = None


class InviteRequest(Request, frozen=True, tag="invite"):
    role: Role
    controls: list[str] | None = None


class Invited(Message, frozen=True, tag="invited"):
    id: str
    token: str
