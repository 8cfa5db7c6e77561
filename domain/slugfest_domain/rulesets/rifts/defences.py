"""The answers to a blow: parry, dodge, counter or take it."""

from collections.abc import Iterator
from fractions import Fraction

from slugfest_domain.kit import D20, Act, Move, Refusal, Scene, Term, Thing, factor, flag, item, term, word
from slugfest_domain.rulesets.rifts import blows, harm
from slugfest_domain.rulesets.rifts.exchange import Blow, Defence, attack, land, roll_damage
from slugfest_domain.rulesets.rifts.melee_round import can_borrow
from slugfest_domain.rulesets.rifts.punches import MD
from slugfest_domain.rulesets.rifts.sheet import ATTACKS, AUTO_DODGE, DODGE, PARRY, ROLL, TRAINED

ROLL_WITH = flag("roll-with", "If a blunt blow lands, spend 1 action to try to halve it")


def _parry_cost(scene: Scene, act: Act) -> int:
    return 0 if act.actor[TRAINED] else 1


def _dodge_cost(scene: Scene, act: Act) -> int:
    return 1 if act.actor.get(AUTO_DODGE) is None else 0


def _can_parry(scene: Scene, act: Act) -> Iterator[Refusal]:
    blow = scene.asked(Defence).blow
    if not blow.can_be_parried:
        yield Refusal(
            "against_rules", f"Nobody can parry a {'shot' if blow.gun else blow.act.verb}. Dodge it, or take it."
        )
    guarded = harm.is_mega(act.using) if act.using else harm.is_mega(act.actor) or harm.wears_mega_armor(act.actor)
    if _is_mega_damage(blow) and not guarded:
        yield Refusal(
            "against_rules", "Only an M.D.C. body, armor or item can parry Mega-Damage. Dodge it, or take it."
        )
    yield from blows.item_works(scene, act)


def _is_mega_damage(blow: Blow) -> bool:
    return (blow.act.own_damage or blow.dice).unit == MD


def _can_roll_with(scene: Scene, act: Act, cost: int) -> Iterator[Refusal]:
    if not act[ROLL_WITH]:
        return
    if not scene.asked(Defence).blow.blunt:
        yield Refusal("against_rules", "Only a blunt blow can be rolled with. Answer without roll-with.")
    if not can_borrow(act.actor, cost + 1):
        yield Refusal("not_enough_actions", f"Rolling with it costs 1 action, and {in_debt(act.actor)}")


def in_debt(fighter: Thing) -> str:
    return (
        f"{fighter} has {fighter.actions_left} left and owes {fighter.actions_owed} of next round's {fighter[ATTACKS]}."
    )


def _parry(scene: Scene, act: Act) -> None:
    asked = scene.asked(Defence)
    if _holds_off(scene, act, "parry", act.actor.bonus(PARRY)) and act.using and _is_mega_damage(asked.blow):
        amount, unit = roll_damage(scene, asked.blow, asked.strike)
        harm.strike_home(scene, act.using, amount, unit, by=asked.blow.act.actor, strike=None)


def _dodge(scene: Scene, act: Act) -> None:
    bonus = act.actor.bonus(DODGE if act.actor.get(AUTO_DODGE) is None else AUTO_DODGE)
    _holds_off(scene, act, "dodge", bonus, term("gunfire", _gunfire_penalty(scene.asked(Defence).blow)))


def _gunfire_penalty(blow: Blow) -> int:
    if not blow.gun:
        return 0
    distance = blow.act.actor.distance_to(blow.act.target)
    return -5 if distance is None else -10 if distance <= 10 else -5 if distance <= 50 else 0


def _holds_off(scene: Scene, act: Act, roll_name: str, *terms: Term) -> bool:
    asked = scene.asked(Defence)
    roll = scene.roll(roll_name, D20, act.actor, *terms)
    if not asked.strike.is_matched_by(roll.natural, roll.total):
        scene.tell(
            f"The {roll_name} fails against {'a natural 20' if asked.strike.natural == 20 else asked.strike.total}."
        )
        _take(scene, act)
        return False
    scene.record_attack(asked.blow.act.actor, act.actor, hit=False)
    scene.tell(f"The {roll_name} works against {asked.strike.total}.")
    return True


def _take(scene: Scene, act: Act) -> None:
    asked, share = scene.asked(Defence), Fraction(1)
    if act[ROLL_WITH]:
        scene.spend_actions(act.actor, 1, debt_limit=act.actor[ATTACKS])
        roll = scene.roll("roll-with", D20, act.actor, act.actor.bonus(ROLL))
        share = Fraction(1, 2) if roll.total >= asked.strike.total else share
    land(scene, asked.blow, asked.strike, factor("rolled with", share))


def _aimed_counter(scene: Scene, act: Act) -> tuple[Move, Act]:
    """The plain blow that a counter makes, and the act of it."""
    move = next(move for move in blows.SINGLE_ACTION if move.verb == act.word)
    weapon = act.using or next((held for held in act.actor.holding if held.is_prop), None)
    attacker = scene.asked(Defence).blow.act.actor
    return move, Act(move.verb, act.actor, attacker, weapon if move.slot("using") else None)


def _can_counter(scene: Scene, act: Act) -> Iterator[Refusal]:
    move, counter = _aimed_counter(scene, act)
    if bool(move.slot("using")) != bool(counter.using or act.using):
        yield Refusal("against_rules", f"The form is: counter {move.verb}{' with ITEM' if move.slot('using') else ''}")
        return
    for check in move.checks:
        yield from check(scene, counter)


def _counter(scene: Scene, act: Act) -> None:
    """Both blows land, whatever the first one does."""
    asked = scene.asked(Defence)
    move, counter = _aimed_counter(scene, act)
    land(scene, asked.blow, asked.strike)
    attack(scene, blows.SINGLE_ACTION[move](counter), can_be_defended=False)


PARRY_MOVE = Move(
    "parry",
    "parries",
    "Stops a melee blow with d20 + parry, at least the strike. Free if he is trained, else 1 action.",
    _parry,
    cost=_parry_cost,
    slots=(item(required=False),),
    args=(ROLL_WITH,),
    rolls=("parry", "roll-with"),
    checks=(_can_parry, lambda scene, act: _can_roll_with(scene, act, _parry_cost(scene, act))),
    answers=Defence,
    worth=lambda scene, act: 3 if act.using is None else 2,
)
DODGE_MOVE = Move(
    "dodge",
    "dodges",
    "Avoids an attack with d20 + dodge, at least the strike. 1 action, or free with an automatic dodge.",
    _dodge,
    cost=_dodge_cost,
    args=(ROLL_WITH,),
    rolls=("dodge", "roll-with"),
    checks=(lambda scene, act: _can_roll_with(scene, act, _dodge_cost(scene, act)),),
    answers=Defence,
    worth=lambda scene, act: 1,
)
COUNTER = Move(
    "counter",
    "takes the blow to counter:",
    "Strikes at the same moment, with a move of 1 action. Neither side defends.",
    _counter,
    slots=(word("MOVE", *(move.verb for move in blows.SINGLE_ACTION)), item(required=False)),
    rolls=("strike", "damage"),
    checks=(_can_counter,),
    answers=Defence,
)
TAKE = Move(
    "take",
    "takes the blow",
    "Does not defend.",
    _take,
    cost=0,
    args=(ROLL_WITH,),
    rolls=("roll-with",),
    checks=(lambda scene, act: _can_roll_with(scene, act, 0),),
    answers=Defence,
    aliases=("take it",),
)

MOVES = (PARRY_MOVE, DODGE_MOVE, COUNTER, TAKE)
MAY_BORROW = (PARRY_MOVE, DODGE_MOVE)
