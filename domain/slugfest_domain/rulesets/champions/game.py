"""The ruleset: its declarations, and the rules that hold for every move."""

from collections.abc import Iterator
from types import MappingProxyType

from slugfest_domain.kit import D6, DROP, WAIT, Act, Exact, Move, Refusal, Ruleset, Scene, Thing, Timing
from slugfest_domain.rulesets.champions import (
    bonds,
    defences,
    exchange,
    footwork,
    guard,
    harm,
    holds,
    manoeuvres,
    options,
    phases,
    presence,
    sheet,
    stamina,
    throws,
)
from slugfest_domain.rulesets.champions.labels import LABELS
from slugfest_domain.rulesets.champions.physics import ChampionsPhysics
from slugfest_domain.rulesets.champions.strength import needed_to_lift
from slugfest_domain.rulesets.champions.tactics import ChampionsTactics

_AT_FULL_STRENGTH = {
    *("punch", "kick", "haymaker", "martial throw", "move through", "move by", "strike"),
    *("grab", "disarm", "escape", "throw", "jump", "martial punch", "martial kick"),
}
_NEED_LIMBS = {"move", "jump", "pick up", "reload", "take aim", "dodge", "block"}
_KEEP_AIM = {*exchange.RANGED, "take aim", "wait"}
_MADE_LYING_DOWN = {"wait", "recover"}


class Champions(Ruleset):
    id = "champions"
    title = "Champions"
    unit = "in"
    options = options.OPTIONS
    fighter_keys = sheet.FIGHTER_KEYS
    labels = LABELS
    physics = ChampionsPhysics()
    tactics = ChampionsTactics()
    prop_keys = sheet.PROP_KEYS
    presets = MappingProxyType(sheet.PRESETS)
    bottomless = frozenset({sheet.STUN.name, sheet.BODY.name})
    titles = MappingProxyType(
        {key.name: key.name.upper() for key in sheet.FIGHTER_KEYS if len(key.name) <= 3 or key.vital}
    )
    fleeting = frozenset(
        {
            guard.AIMING,
            guard.BLOCKING,
            guard.BRACED,
            guard.DODGING,
            bonds.ENTANGLED,
            bonds.FLASHED,
            *presence.CONDITIONS,
        }
    )
    initiative = phases.SpeedChart()
    moves = (
        *manoeuvres.MOVES,
        *holds.MOVES,
        *(throws.THROW, throws.PICK_UP, DROP, footwork.MOVE, footwork.JUMP_MOVE),
        *(presence.PRESENCE_ATTACK, defences.DODGE, stamina.RECOVER, WAIT),
        *(defences.ABORT, defences.BLOCK, defences.TAKE),
        *manoeuvres.MARTIAL_NAMES,
    )
    rolls = MappingProxyType(
        {
            "strike": exchange.STRIKE_DICE,
            "damage": None,
            "multiplier": None,
            "knockback": None,
            "impact": None,
            "exertion": None,
            "escape": None,
            "block": exchange.STRIKE_DICE,
            "disarm": None,
            "presence": None,
            "initiative": D6,
        }
    )

    def end_round(self, scene: Scene) -> None:
        stamina.after_segment_12(scene)

    def edited(self, scene: Scene, thing: Thing) -> None:
        phases.follow_sheet(scene, thing)

    def next_turn(self, scene: Scene) -> Thing | None:
        return phases.next_turn(scene)

    def start_turn(self, scene: Scene, fighter: Thing) -> None:
        defences.lower_guard(scene, fighter)
        phases.yield_to(scene, fighter, None)
        bonds.clear_eyes(scene)
        if fighter.has("stunned"):
            scene.tell(f"{fighter} spends the phase shaking it off.")
            # One that the GM has timed runs its course.
            scene.end_effects(fighter, "stunned", lambda daze: not daze.is_timed)
        elif presence.level(fighter) >= presence.AWED:
            scene.tell(f"{fighter} hesitates, and loses the phase.")
        else:
            return
        presence.daunt(scene, fighter, 0)
        guard.lose_aim(scene, fighter)
        scene.spend_actions(fighter, 1)
        scene.end_turn(fighter)

    def lose_turn(self, scene: Scene, fighter: Thing) -> None:
        if phases.is_barely_out(fighter):
            stamina.stir(scene, fighter)

    def objections(self, scene: Scene, move: Move, act: Act, cost: int) -> Iterator[Refusal]:
        fighter = act.actor
        if move.answers is not exchange.Incoming:
            yield from super().objections(scene, move, act, cost)
        elif cost and fighter.actions_owed and not fighter.actions_left:
            yield Refusal("not_enough_actions", f"{fighter} has given up the next phase already.")
        if act.args:
            yield from stamina.can_push(scene, act)
        if bonds.is_entangled(fighter) and (act.step or _needs_limbs(move, act)):
            yield Refusal("against_rules", f"{fighter} is entangled, and must `escape` first.")

    def pay(self, scene: Scene, move: Move, act: Act, cost: int) -> None:
        fighter = act.actor
        scene.spend_actions(fighter, cost, debt_limit=int(move.answers is exchange.Incoming))
        if move.timing is Timing.TURN and move.answers is None:
            presence.daunt(scene, fighter, 0)
            if move.verb not in _MADE_LYING_DOWN:
                scene.clear_condition(fighter, "prone")
        if act.step or (cost and move.verb not in _KEEP_AIM):
            guard.lose_aim(scene, fighter)
        if move is throws.PICK_UP:
            strength = min(fighter[sheet.STR], needed_to_lift(sheet.weight(act.item)))
        elif move.verb in _AT_FULL_STRENGTH and act.ability is None:  # An ability names its own price, with `uses=`.
            strength = fighter[sheet.STR]
        else:
            return
        stamina.spend_end(scene, fighter, stamina.end_cost(fighter, strength) + stamina.pushed(act))

    def may_overdraw(self, scene: Scene, pool: str) -> bool:
        return pool == sheet.END.name and scene.option(options.STUN_FOR_END)

    def overdraw(self, scene: Scene, fighter: Thing, pool: str, amount: int) -> None:
        stamina.spend_end(scene, fighter, amount)

    def step_length(self, scene: Scene, fighter: Thing) -> Exact:
        return 0 if presence.level(fighter) == presence.SHAKEN else footwork.half_move(fighter)

    def hurt(self, scene: Scene, thing: Thing, amount: int, unit: str) -> None:
        if thing.is_fighter:
            stamina.lose_stun(scene, thing, amount)
        else:
            scene.record_damage(thing, amount, "BODY", by=None)
            scene.drain(thing, amount, sheet.BODY)
            harm.assess(scene, thing)

    def heal(self, scene: Scene, thing: Thing, amount: int, unit: str) -> None:
        for pool in (sheet.STUN, sheet.BODY):
            if (value := thing.get(pool)) is not None and (gained := min(amount, thing.maximum(pool) - value)) > 0:
                scene.change_pool(thing, pool, gained)
                amount -= gained
        harm.assess(scene, thing)

    def assess(self, scene: Scene, thing: Thing) -> None:
        harm.assess(scene, thing)


def _needs_limbs(move: Move, act: Act) -> bool:
    if act.ability is not None:
        return move.attack and not act.ability[sheet.MENTAL]
    return move.attack or move.verb in _NEED_LIMBS
