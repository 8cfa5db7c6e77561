"""A move is one declaration. The parser, `help`, the legal moves and the autopilot are all drawn from it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from msgspec import Struct

from slugfest_domain.engine.moves.gear import COST
from slugfest_domain.engine.scene.resistance import resistance
from slugfest_domain.engine.scene.rolls import factor
from slugfest_domain.engine.scene.steps import Prompt
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.sheets.common_keys import DAMAGE, RANGE
from slugfest_domain.engine.sheets.keys import Key, Values
from slugfest_domain.engine.sheets.power_keys import HITS, ON_SAVE, TYPE
from slugfest_domain.model.dice import Dice
from slugfest_domain.model.numbers import Exact, exact
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Category, Factor, Number, Value

if TYPE_CHECKING:
    from slugfest_domain.engine.scene.scene import Scene

T = TypeVar("T")

FIGHTERS: tuple[Category, ...] = ("fighter",)
PROPS: tuple[Category, ...] = ("prop",)
FIGHTERS_AND_PROPS: tuple[Category, ...] = ("fighter", "prop")
_NO_DAMAGE = Dice(0, 0)


class Act(Struct, Values, frozen=True, omit_defaults=True):
    """A move as somebody declared it. `act[KEY]` reads an argument. It can be kept in a step."""

    verb: str
    actor: Thing
    aimed_at: Thing | None = None
    using: Thing | None = None
    word: str = ""
    args: dict[str, Value] = {}
    ability: Thing | None = None
    half: bool = False
    cost: int | None = None
    damage: Dice | None = None
    reach: Number | None = None
    step: str = ""
    """Where the actor walks first: `near` or a spot. A game's rules see it only if there is a walk to take."""
    saved: bool | None = None
    """Whether the target passed a check that comes before the damage. None until it is made."""

    def get(self, key: Key[T]) -> T | None:
        return key.value_in(self.args) if self.args else key.default

    @property
    def target(self) -> Thing:
        """For a move that requires one. An optional target is `aimed_at`."""
        if self.aimed_at is None:
            raise LookupError(f"{self.verb} has no target.")
        return self.aimed_at

    @property
    def item(self) -> Thing:
        """For a move that requires one; an ability stands in for it. An optional item is `using`."""
        if self.using is None:
            raise LookupError(f"{self.verb} has no item.")
        return self.using

    @property
    def label(self) -> str:
        """What to call it in a prompt, after "Brick's"."""
        return str(self.ability) if self.ability else self.actor.ruleset.nouns.get(self.verb, self.verb)

    @property
    def own_damage(self) -> Dice | None:
        """An ability's or an improvised attack's damage, which replaces the dice that the move would roll."""
        return self.ability.get(DAMAGE) or _NO_DAMAGE if self.ability else self.damage

    @property
    def is_harmless(self) -> bool:
        """Whether it is an ability with no damage, such as a net, which attacks only to leave its conditions."""
        return self.ability is not None and DAMAGE.name not in self.ability.entity.sheet

    @property
    def always_hits(self) -> bool:
        return bool(self.power(HITS))

    def power(self, key: Key[T]) -> T | None:
        """What the ability or weapon says under one of the keys for powers. A gun that is thrown says nothing."""
        gear = self.ability or self.using
        if gear is None or key.name not in gear.entity.sheet:
            return None
        return gear.powers.get(key) if self.ability or gear.ruleset.action(self.verb).gear(self) else None

    @property
    def own_range(self) -> Exact | None:
        """Likewise its range, which replaces the move's reach."""
        if self.ability is not None:
            return self.ability.get(RANGE)
        return None if self.reach is None else exact(self.reach)

    @property
    def share(self) -> Factor:
        """The part of the damage that this target takes, as one factor for an attack outside the pipeline."""
        parts = [part for part in self.shares(self.aimed_at) if part.value != "1"]
        value = prod(Fraction(part.value) for part in parts)
        secret = tuple(id for part in parts for id in part.secret)
        return Factor(" and ".join(part.label for part in parts) or "splash", str(value), secret)

    def shares(self, victim: Thing | None) -> list[Factor]:
        """What splash, a passed check and the victim's resistance leave of the damage."""
        parts = [factor("splash", Fraction(1, 2))] if self.half else []
        if self.saved and victim is self.aimed_at:
            parts.append(factor("saved", Fraction(1, 2) if self.power(ON_SAVE) == "half" else 0))
        if victim is not None and (kind := self.power(TYPE)):
            parts.append(resistance(victim, kind).factor)
        return parts


@dataclass(frozen=True, slots=True)
class Slot:
    """A place in a command for a name or a word: straight after the verb, or after a preposition."""

    field: Literal["aimed_at", "using", "word"]
    label: str
    after: str = ""
    required: bool = True
    among: tuple[Category, ...] = ()
    in_hand: bool = False
    defaults_to_opponent: bool = False
    may_be_self: bool = False
    words: tuple[str, ...] = ()

    @property
    def usage(self) -> str:
        text = f"{self.after} {'|'.join(self.words) if 0 < len(self.words) <= 4 else self.label}".strip()
        return text if self.required else f"[{text}]"


def target(
    among: tuple[Category, ...] = FIGHTERS_AND_PROPS,
    *,
    after: str = "",
    required: bool = True,
    label: str = "TARGET",
    may_be_self: bool = False,
) -> Slot:
    """Left out, a required target that can be a fighter is the only standing opponent."""
    return Slot("aimed_at", label, after, required, among, False, "fighter" in among, may_be_self)


def item(
    among: tuple[Category, ...] = PROPS, *, after: str = "with", required: bool = True, in_hand: bool = True
) -> Slot:
    """Left out, a required item is the only one in hand that will do."""
    return Slot("using", "ITEM", after, required, among, in_hand)


def word(label: str, *words: str) -> Slot:
    return Slot("word", label, words=words)


class Timing(Enum):
    TURN = "on the fighter's turn, which it ends"
    FREE = "on the fighter's turn, which goes on"
    ANY_TIME = "at any time"


Check = Callable[["Scene", Act], Iterable[Refusal]]


@dataclass(frozen=True, eq=False)
class Move:
    """`checks` yield every reason against an act and change nothing; `resolve` runs once none is left and it is paid.

    `resolve` must cope with an act that the GM forced past `too_heavy` or `out_of_range`.
    """

    verb: str
    does: str
    """How the story says it, between the actor and the slots: "power slams"."""
    summary: str
    resolve: Callable[["Scene", Act], None]
    cost: int | Callable[["Scene", Act], int] = 1
    slots: tuple[Slot, ...] = ()
    args: tuple[Key[Any], ...] = ()
    rolls: tuple[str, ...] = ()
    """The names of its rolls. The first is the one that `bonus=` modifies."""
    checks: tuple[Check, ...] = ()
    aliases: tuple[str, ...] = ()
    timing: Timing = Timing.TURN
    answers: type[Prompt] | None = None
    attack: bool = False
    explain: Callable[["Scene", Thing], str] | None = None
    """The move in this fighter's own numbers, for `help`."""
    variants: Callable[["Scene", Act], Iterable[Mapping[str, Value]]] | None = None
    """Sets of arguments to offer. Without it, each choice of a required argument is offered."""
    worth: Callable[["Scene", Act], float] | None = None
    """How much the autopilot wants a legal act: about the damage to expect for each action. It never picks 0."""
    while_down: bool = False
    """Whether a fighter who cannot act may still make it, as an `ANY_TIME` move."""
    outside_rules: bool = False
    """For the core's own answers, which no game may forbid or charge for."""
    follow_through: Callable[["Scene", Act], None] | None = None
    """Stands in for `resolve` against each target after the first, so that a charge has only one run-up."""
    misuses: Callable[[Thing], bool] | None = None
    """Whether the move treats this item as a mere lump, as when a gun is thrown. Then it is not `gear`."""
    typed_slots: tuple[Slot, ...] = ()
    """The slots that a command may fill, where it may also name what goes without saying. A check must vet that."""
    noun: str = ""
    """What a prompt calls it, where the verb will not do: "shot" for shoot."""
    suits: Callable[["Scene", Thing], bool] | None = None
    """Whether to offer it to this fighter, in menus and to the autopilot. It can be typed all the same."""
    surcharge: Callable[[Act], int] | None = None
    """The actions that its arguments add, to its own cost or to that of its gear."""
    attack_of: Callable[["Scene", Act], Any] | None = None
    """Builds the `Attack` again after a check between its hit and its damage. Without it, the check is first."""

    def gear(self, act: Act) -> Thing | None:
        """The ability or weapon whose own cost, bonus, ammunition and conditions apply."""
        if act.ability is None and act.using is not None and self.rolls[:1] == ("strike",) and self.answers is None:
            return None if act.using.is_fighter or (self.misuses and self.misuses(act.using)) else act.using
        return act.ability

    def own_cost(self, act: Act) -> int | None:
        """A cost that replaces the move's. At 0, the move does not end the turn."""
        gear = (act.ability or act.using) and self.gear(act)
        stated = gear.get(COST) if gear is not None else None
        return act.cost if stated is None else stated

    def price(self, scene: "Scene", act: Act) -> int:
        if (cost := self.own_cost(act)) is None:
            cost = self.cost if isinstance(self.cost, int) else self.cost(scene, act)
        return cost + self.surcharge(act) if self.surcharge and act.args else cost

    @property
    def finds_own_targets(self) -> bool:
        """A move that declares `targets=` deals with them itself, and the core adds no splash to it."""
        return any(key.name == "targets" for key in self.args)

    def slot(self, field: str) -> Slot | None:
        return self._slots_by_field.get(field)

    @cached_property
    def _slots_by_field(self) -> dict[str, Slot]:
        return {slot.field: slot for slot in reversed(self.slots)}

    @cached_property
    def required_args(self) -> tuple[Key[Any], ...]:
        return tuple(key for key in self.args if key.required)

    @cached_property
    def usage(self) -> str:
        args = [
            f"{key.name}={'|'.join(key.form.choices) or _PLACEHOLDERS.get(key.form.kind, 'N')}" for key in self.args
        ]
        shown = [text if key.required else f"[{text}]" for key, text in zip(self.args, args, strict=True)]
        return " ".join([self.verb, *(slot.usage for slot in self.slots), *shown])


_PLACEHOLDERS = {"position": "X,Y", "thing": "NAME", "things": "A,B", "dice": "DICE", "word": "WORD", "text": "TEXT"}
