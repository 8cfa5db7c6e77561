"""What a page asks as a person puts a move together."""

from typing import Annotated

from msgspec import Meta, Struct, field

from slugfest_protocol.base import Json, Message, SideRequest


class MenuRequest(SideRequest, frozen=True, tag="menu"):
    fighter: str
    complete: bool = False
    move: Annotated[str, Meta(max_length=300)] | None = None
    target: Annotated[str, Meta(max_length=64)] | None = None
    brief: bool = False


class Menu(Message, frozen=True, tag="menu"):
    id: str
    seq: int
    moment: str
    moves: list[Json]


class PreviewRequest(SideRequest, frozen=True, tag="preview"):
    commands: Annotated[list[str], Meta(max_length=16)]


class WantedRoll(Struct, frozen=True):
    """With `each_face`, a total will not do."""

    name: str
    count: int
    sides: int
    each_face: bool


class Preview(Struct, frozen=True, omit_defaults=True):
    cost: int | None = None
    dice: list[WantedRoll] = field(default_factory=list)
    refusal: str | None = None


class Previews(Message, frozen=True, tag="previews"):
    id: str
    previews: list[Preview]


class OddsRequest(SideRequest, frozen=True, tag="odds"):
    command: str


class PlanRequest(SideRequest, frozen=True, tag="plan"):
    command: str


class Plan(Message, frozen=True, tag="plan"):
    """For a map. `reach` is how far the move goes, and `blast` the radius around its goal."""

    id: str
    path: list[list[float]] = field(default_factory=list)
    reach: float | None = None
    blast: float | None = None
    caught: list[str] = field(default_factory=list)
    refusal: str | None = None
