"""Which acts the autopilot looks at, and what it takes an action to be worth."""

from collections.abc import Iterable, Mapping

from slugfest_domain.kit import DAMAGE, Act, Move, Scene, Tactics, Thing
from slugfest_domain.rulesets.faserip import attacks, variations
from slugfest_domain.rulesets.faserip.sheet import STRENGTH

_RATED_FIRST = {move.verb for move in (attacks.BLUNT, *attacks.WEAPON_MOVES, attacks.CHARGE)}
_CEILINGS = {"move": 0.15, "take aim": 0.01, "wait": 0.01}
_USUALLY_LANDS = 0.6


class FaseripTactics(Tactics):
    def ceilings(self, scene: Scene, fighter: Thing) -> Mapping[str, float]:
        return _CEILINGS

    def proposals(self, scene: Scene, move: Move, base: Act, acts: Iterable[Act]) -> Iterable[Act] | None:
        if move.verb not in _RATED_FIRST:
            return None
        return variations.as_many_as_pay(base, acts) if move.verb in variations.IN_A_FLURRY else acts

    def usual_damage(self, scene: Scene, fighter: Thing) -> float:
        return usual_damage(fighter)


def usual_damage(fighter: Thing) -> float:
    arms = (float(dice.mean) for gear in (*fighter.abilities, *fighter.holding) if (dice := gear.get(DAMAGE)))
    return _USUALLY_LANDS * max((fighter[STRENGTH], *arms))
