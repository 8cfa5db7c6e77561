"""Work that a rule leaves for later. Steps are data, so an open prompt outlives the process that opened it."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar

import msgspec

from slugfest_domain.engine.scene.recorder import Recorder
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Pending

if TYPE_CHECKING:
    from slugfest_domain.engine.moves.move import Act
    from slugfest_domain.engine.scene.scene import Scene

_TAG = "step"


class Step(msgspec.Struct, frozen=True, omit_defaults=True, tag_field=_TAG):
    """Give each subclass `tag="RULESET.name"`. The tag and the fields are stored, so they must stay readable.

    Fields may be things, acts, dice, fractions, terms, factors and plain values. If a thing in a step's fields is
    removed from the encounter, the step is dropped.
    """

    def run(self, scene: "Scene") -> None:
        raise NotImplementedError


class Prompt(Step, frozen=True):
    """A step that waits for one fighter. Its answers are the moves that name it in `answers=`."""

    who: Thing

    fallback: ClassVar[str] = "take"
    """The verb of the answer that is always legal, and that stands in for a fighter who cannot be asked."""

    compulsory: ClassVar[bool] = False
    """Whether the fighter is asked even when the fallback is the only answer."""

    for_gm: ClassVar[bool] = False
    """Whether the answer is the GM's to give, whatever the fighter's standing order."""

    def wording(self, scene: "Scene") -> str:
        raise NotImplementedError

    def can_be_asked(self, scene: "Scene") -> bool:
        return self.who.is_fighter and not self.who.is_down

    def can_vary_fallback(self, scene: "Scene") -> bool:
        """Whether the fallback's own arguments offer a choice, so that it is worth asking for alone."""
        return False

    def allows(self, scene: "Scene", act: "Act") -> bool:
        """Whether somebody may make this move, out of turn, while the prompt is open."""
        return False

    @property
    def has_opening(self) -> bool:
        return type(self).allows is not Prompt.allows

    def interrupted(self, scene: "Scene", act: "Act") -> None:
        """Called when a move that `allows` let through is made."""


class Later:
    """The type of a field that holds another step, of any kind: what follows if a blow lands, say."""

    __slots__ = ("step",)

    def __init__(self, step: Step) -> None:
        self.step = step


def pack(step: Step, exchange: int, asked: bool) -> Pending:
    # Going through JSON makes the live state equal to one that was read back from the log.
    data = msgspec.json.decode(msgspec.json.encode(step, enc_hook=_plain))
    return Pending(data.pop(_TAG), exchange, data, asked)


def unpack(pending: Pending, scene: Recorder) -> Step:
    def revive(kind: type, value: Any) -> Any:
        if kind is Later:
            return Later(msgspec.convert(value, _kind_of(value[_TAG]), dec_hook=revive))
        return scene.thing(value) if kind is Thing else Fraction(value)

    try:
        return msgspec.convert(pending.data, _kind_of(pending.step), dec_hook=revive)
    except (LookupError, msgspec.ValidationError) as error:
        problem = f"This version cannot go on from the waiting step “{pending.step}”. The GM can `undo` it."
        raise Refusal("unavailable", problem) from error


def ids_in(value: object) -> Iterator[str]:
    """Whatever in a step could be an id: each thing's own, and each string, as an act's arguments hold ids as those."""
    match value:
        case str():
            yield value
        case Thing() | Later():
            yield from ids_in(_plain(value))
        case msgspec.Struct():
            yield from ids_in(msgspec.structs.astuple(value))
        case dict():
            yield from ids_in((*value, *value.values()))
        case tuple() | list() | set() | frozenset():
            for part in value:
                yield from ids_in(part)
        case _ if is_dataclass(value):
            yield from ids_in([getattr(value, each.name) for each in fields(value)])


def _plain(value: object) -> object:
    match value:
        case Thing():
            return value.id
        case Later():
            return value.step
        case Fraction():
            return str(value)
    raise TypeError(f"A step cannot hold a {type(value).__name__}.")


_KINDS: dict[str, type[Step]] = {}


def _kind_of(tag: str) -> type[Step]:
    if tag not in _KINDS:
        kinds = [Step]
        for kind in kinds:
            kinds.extend(kind.__subclasses__())
            _KINDS[str(kind.__struct_config__.tag)] = kind
    return _KINDS[tag]
