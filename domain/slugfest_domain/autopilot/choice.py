"""Finds a fighter's best act, most promising first, so that most acts are never rated and few are judged."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from slugfest_domain.commands.parse_move import TARGETS
from slugfest_domain.engine.moves.approach import NEAR
from slugfest_domain.engine.moves.gear import shortage
from slugfest_domain.engine.moves.legal import contenders, in_reach, worth
from slugfest_domain.engine.moves.move import Act, Move
from slugfest_domain.engine.moves.validation import is_legal
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.sheets.common_keys import SPREAD

_WHIM = 0.15
"""How far chance may move a worth up or down, so that fights differ."""

_WORTH_AFTER_A_STEP = 0.85
"""A fighter mostly stays with an opponent who is already in reach."""

_FREE = 1e6
"""What costs no action comes before whatever ends the turn."""

_NEAREST = 4
"""How many each of opponents, allies and props a fighter looks at."""

_MOST_FURTHER_TARGETS = 20
"""Keeps a blast in a crowd within the limits of one command."""


class Choice(NamedTuple):
    """`further` are the targets after the act's own."""

    move: Move
    act: Act
    further: tuple[Thing, ...] = ()


def best_choice(
    scene: Scene, fighter: Thing, moves: Iterable[tuple[Move, Act]], *, looks_around: bool = True
) -> Choice | None:
    """Without looking around, it names only what is in hand."""
    ceilings = scene.ruleset.tactics.ceilings(scene, fighter) if looks_around else {}
    sights, queue, serial = _Sights(scene, fighter), list[tuple[float, int, Choice]](), count()
    waiting = _by_promise(fighter, moves, ceilings)
    while waiting or queue:
        if waiting and not (queue and -queue[0][0] >= waiting[-1][0] * (1 + _WHIM)):
            _, move, base = waiting.pop()
            for value, choice in _rated(scene, move, base, sights if looks_around else None):
                heappush(queue, (-value * scene.rng.uniform(1 - _WHIM, 1 + _WHIM), next(serial), choice))
            continue
        rank, _, choice = heappop(queue)
        move, act, further = choice
        reached = in_reach(scene, move, act)
        if reached:
            return _within_the_rules(scene, choice) if further else choice
        if reached is False and not act.step:
            # A walk is planned for one target alone.
            value = worth(scene, move, act) if further else -rank
            heappush(queue, (-value * _WORTH_AFTER_A_STEP, next(serial), Choice(move, replace(act, step=NEAR))))
    return None


def _by_promise(
    fighter: Thing, moves: Iterable[tuple[Move, Act]], ceilings: Mapping[str, float]
) -> list[tuple[float, Move, Act]]:
    """The most promising is last."""
    found, actions = [], fighter.actions_left
    for move, base in moves:
        ceiling = math.inf if base.ability else ceilings.get(move.verb, math.inf)
        if ceiling and (move.attack or move.worth):
            # An item or an ability may have a cost of its own.
            is_too_dear = isinstance(move.cost, int) and move.cost > actions and not move.slot("using")
            if base.ability or not is_too_dear:
                found.append((ceiling, move, base))
    return sorted(found, key=lambda each: each[0])


def _rated(scene: Scene, move: Move, base: Act, sights: "_Sights | None") -> Iterator[tuple[float, Choice]]:
    if base.ability is not None and any(shortage(scene, base.actor, base.ability)):
        return
    for act in contenders(scene, move, base, sights.worth_a_look(move) if sights else []):
        if (value := worth(scene, move, act)) > 0 and (further := _caught(scene, move, act)) is not None:
            extra = {foe: gain for foe in further if (gain := worth(scene, move, replace(act, aimed_at=foe))) > 0}
            is_free = move.own_cost(act) == 0
            yield (value + sum(extra.values())) * (_FREE if is_free else 1), Choice(move, act, tuple(extra))


def _caught(scene: Scene, move: Move, act: Act) -> list[Thing] | None:
    """The other opponents within the gear's `spread`. None if it would wound an ally, or is aimed at a prop."""
    gear, centre = move.gear(act), act.aimed_at
    if gear is None or centre is None or (spread := gear.get(SPREAD)) is None:
        return []
    if not centre.is_fighter:
        return None
    near, actor, at = {}, act.actor, centre.point
    for each in scene.fighters:
        # Exact distances are slow, and most fighters are well clear.
        if each is centre or each is actor or not (at and (there := each.point)) or math.dist(at, there) > spread + 1:
            continue
        if not each.is_down and (gap := centre.distance_to(each)) is not None and gap <= spread:
            if actor.opposes(each):
                near[each] = gap
            elif move.attack:
                return None
    return sorted(near, key=near.__getitem__)[:_MOST_FURTHER_TARGETS]


def _within_the_rules(scene: Scene, choice: Choice) -> Choice:
    """Leaves out the further targets that the act cannot have."""
    move, act, further = choice
    further = tuple(foe for foe in further if is_legal(scene, move, replace(act, aimed_at=foe)))
    if further and move.finds_own_targets:  # It judges them together, and not one by one.
        together = replace(act, args={**act.args, TARGETS.name: tuple(foe.id for foe in further)})
        return Choice(move, act, further if is_legal(scene, move, together) else ())
    return Choice(move, act, further)


class _Sights:
    """The few things near a fighter, so that a crowd does not slow the choice."""

    def __init__(self, scene: Scene, fighter: Thing) -> None:
        self._scene, self._fighter = scene, fighter

    def worth_a_look(self, move: Move) -> list[Thing]:
        """An attack that takes no item has no use for props."""
        if all(slot.in_hand for slot in move.slots):
            return []
        if not move.attack:
            return [*self._foes, *self._props, *self._others]
        return [*self._foes, *self._props] if move.slot("using") else self._foes

    @cached_property
    def _foes(self) -> list[Thing]:
        return self._nearest(self._scene.opponents(self._fighter))

    @cached_property
    def _props(self) -> list[Thing]:
        """With all that is in hand, which may be a fighter."""
        held = self._fighter.holding
        loose = self._nearest([prop for prop in self._scene.props if prop not in held])
        return [*loose, *(each for each in held if each not in self._foes)]

    @cached_property
    def _others(self) -> list[Thing]:
        return self._nearest([each for each in self._scene.fighters if each.is_down or not self._fighter.opposes(each)])

    def _nearest(self, things: list[Thing]) -> list[Thing]:
        """Nearest first, with ties in any order."""
        here, chance = self._fighter.point, self._scene.rng.random

        def gap(thing: Thing) -> tuple[float, float]:
            there = thing.point
            return math.dist(here, there) if here and there else 0, chance()

        return sorted(things, key=gap)[:_NEAREST]
