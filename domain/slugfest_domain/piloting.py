"""The autopilot. It knows no game: it picks among the legal acts by the worth that each move declares."""

from collections.abc import Iterable
from random import Random

from slugfest_domain.deciding import Command
from slugfest_domain.engine.common_keys import TIMER
from slugfest_domain.engine.driver import preferred_answer
from slugfest_domain.engine.legal import command_for, repertoire, verdicts, worth
from slugfest_domain.engine.moves import Act, Move, Timing
from slugfest_domain.engine.scene import Scene
from slugfest_domain.engine.thing import Thing
from slugfest_domain.limits import DEFAULT_LIMITS
from slugfest_domain.registry import ruleset_named
from slugfest_domain.state import Encounter
from slugfest_domain.visibility import GM

_WHIM = 0.25
"""How far chance may move a worth up or down, so that fights differ."""

_NEAREST = 6
"""How many opponents, allies and props a fighter looks at, so that a crowd does not slow him."""

_Pick = tuple[Move, Act]


def autopilot(state: Encounter, rng: Random, *, everybody: bool = False) -> Command | None:
    """The next command of a fighter with `auto=yes`, or of any fighter for `everybody`.

    None when the fight is paused, waits for a person, or has one side left. The command carries the moment.
    """
    if state.paused or not (everybody or any(entity.auto for entity in state.things.values())):
        return None
    scene = Scene(state, ruleset_named(state.ruleset), GM, rng, DEFAULT_LIMITS)
    flown = [fighter for fighter in scene.fighters if everybody or fighter.entity.auto]
    pick = _answer(scene, flown) if scene.question else _take_turn(scene, flown)
    return Command(command_for(*pick), GM, state.moment) if pick else None


def overdue_answer(state: Encounter) -> Command | None:
    """What to send when the timer on the open prompt runs out. None if no timer should be running."""
    if state.paused or state.prompt is None or state.prompt.for_gm or not TIMER.value_in(state.options):
        return None
    scene = Scene(state, ruleset_named(state.ruleset), GM, Random(0), DEFAULT_LIMITS)
    question = scene.question
    return Command(command_for(*preferred_answer(scene, question, "best")), GM, state.moment) if question else None


def standing_sides(state: Encounter) -> list[str]:
    """The sides that still have somebody up. A fighter with no side is one himself, under his own name."""
    down = ruleset_named(state.ruleset).down
    fighters = (entity for entity in state.things.values() if entity.category == "fighter" and not entity.hidden)
    return list(dict.fromkeys(each.side or each.name for each in fighters if down.isdisjoint(each.conditions)))


def _answer(scene: Scene, flown: list[Thing]) -> _Pick | None:
    question = scene.question
    if question is None or question.for_gm:
        return None
    if question.has_opening:
        for fighter in flown:
            if pick := _best(scene, fighter, (each for each in repertoire(scene, fighter) if not each[0].answers)):
                return pick
    return preferred_answer(scene, question, "best") if question.who in flown else None


def _take_turn(scene: Scene, flown: list[Thing]) -> _Pick | None:
    if scene.state.status != "running" or len(standing_sides(scene.state)) < 2:
        return None
    at_any_time = [move for move in scene.ruleset.all_moves if move.timing is Timing.ANY_TIME and move.worth]
    for fighter in flown if at_any_time else ():
        if pick := _best(scene, fighter, ((move, Act(move.verb, fighter)) for move in at_any_time)):
            return pick
    fighter_up = scene.find(scene.state.turn)
    return _best(scene, fighter_up, repertoire(scene, fighter_up)) if fighter_up in flown and fighter_up else None


def _best(scene: Scene, fighter: Thing, moves: Iterable[_Pick]) -> _Pick | None:
    nearby = _nearby(scene, fighter)
    best, highest = None, 0.0
    for move, base in moves:
        for act, refusal in verdicts(scene, move, base, nearby) if move.attack or move.worth else ():
            if refusal is None and (value := worth(scene, move, act)) > 0:
                value *= scene.rng.uniform(1 - _WHIM, 1 + _WHIM)
                if value > highest:
                    best, highest = (move, act), value
    return best


def _nearby(scene: Scene, fighter: Thing) -> list[Thing] | None:
    if len(scene.state.things) <= 2 * _NEAREST:
        return None
    foes = scene.opponents(fighter)
    others = [other for other in scene.fighters if other.is_down or not fighter.opposes(other)]

    def nearest(things: list[Thing]) -> list[Thing]:
        scene.rng.shuffle(things)
        return sorted(things, key=lambda thing: fighter.distance_to(thing) or 0)[:_NEAREST]

    return [*nearest(foes), *nearest(others), *nearest(scene.props)]
