"""The answers to a blow: parry, dodge, counter or take it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace as changed
from fractions import Fraction

from msgspec.structs import replace

from slugfest_domain import kit
from slugfest_domain.kit import Act, Exact, Move, Refusal, Scene, Strike, Term, Thing, Value
from slugfest_domain.rulesets.rifts import harm, tactics, variations
from slugfest_domain.rulesets.rifts.checks import arms_free, item_works
from slugfest_domain.rulesets.rifts.exchange import Defence, Threat, Volley
from slugfest_domain.rulesets.rifts.grips import combat_bonus
from slugfest_domain.rulesets.rifts.house_rules import PARRY_HARMS_WEAPON
from slugfest_domain.rulesets.rifts.machines import struck
from slugfest_domain.rulesets.rifts.melee_round import can_borrow, in_debt
from slugfest_domain.rulesets.rifts.moves.repertoire import ACTIONS, SINGLE_ACTION_ATTACKS
from slugfest_domain.rulesets.rifts.sheet import ATTACKS, AUTO_DODGE, DODGE, PARRY, ROLL, TRAINED

ROLL_WITH = kit.flag("roll-with", "If a blunt blow or an explosion lands, spend 1 action to try to halve it")
PAID = changed(
    kit.flag("paid", "Spends 1 action on the full dodge bonus, in place of the automatic one"),
    suits=lambda scene, act: act.actor.get(AUTO_DODGE) is not None,
)

_ATTACKS = {move.verb: move for move in ACTIONS if move.attack}
_WITH_MOVE = kit.word("MOVE", *_ATTACKS)
_AVERAGE_STRIKE = Strike(True, 13, 13)
"""Of a power throw that hits, for one who must answer before it is rolled."""
_TOO_MANY_TO_DODGE = 4
_A_KNOCKDOWN = 0.15
"""What a blow's sequel counts for, as a share of the victim's vigor."""
_BETTER_THAN_A_TURN = 1.1
"""A counter has no choice of target, so it must promise this much more than the action would otherwise."""


def _parry_cost(scene: Scene, act: Act) -> int:
    return 0 if act.actor[TRAINED] else 1


def _dodge_cost(scene: Scene, act: Act) -> int:
    return 1 if act.actor.get(AUTO_DODGE) is None or act[PAID] else 0


def _dodge_bonus(scene: Scene, act: Act) -> Term:
    return combat_bonus(scene, act.actor, DODGE if _dodge_cost(scene, act) else AUTO_DODGE)


def _dodges(scene: Scene, act: Act) -> list[Mapping[str, Value]]:
    free = act.actor.get(AUTO_DODGE)
    return [{}, {PAID.name: True}] if free is not None and act.actor[DODGE] > free else []


def _can_dodge(scene: Scene, act: Act) -> Iterator[Refusal]:
    threat = scene.asked(Threat)
    if isinstance(threat, Volley) and variations.missiles(threat.blow.act) >= _TOO_MANY_TO_DODGE:
        yield Refusal("against_rules", f"Nobody can dodge {_TOO_MANY_TO_DODGE} missiles. `shoot down` one, or take it.")
    yield from can_roll_with(scene, act, _dodge_cost(scene, act))


def can_touch_mega_damage(scene: Scene, fighter: Thing) -> bool:
    return harm.is_mega(struck(scene, fighter)) or harm.wears_mega_armor(fighter)


def _can_parry(scene: Scene, act: Act) -> Iterator[Refusal]:
    blow = scene.asked(Threat).blow
    if not blow.can_be_parried:
        what = "shot" if blow.gun else "missile that heavy" if blow.act.using else blow.act.verb
        yield Refusal("against_rules", f"Nobody can parry a {what}. Dodge it, or take it.")
    if blow.is_mega_damage and not (harm.is_mega(act.using) if act.using else can_touch_mega_damage(scene, act.actor)):
        yield Refusal(
            "against_rules", "Only an M.D.C. body, armor or item can parry Mega-Damage. Dodge it, or take it."
        )
    yield from item_works(scene, act)
    yield from arms_free(scene, act)


def can_roll_with(scene: Scene, act: Act, cost: int) -> Iterator[Refusal]:
    if act[ROLL_WITH] and scene.asked(Threat).blow.blunt and not can_borrow(act.actor, cost + 1):
        yield Refusal("not_enough_actions", f"Rolling with it costs 1 action, and {in_debt(act.actor)}")


def _parry(scene: Scene, act: Act) -> None:
    blow, strike = scene.asked(Defence).blow, scene.asked(Defence).strike
    held_off = holds_off(scene, act, strike, "parry", combat_bonus(scene, act.actor, PARRY))
    if not held_off:
        return
    if act.using and blow.damage and blow.is_mega_damage and scene.option(PARRY_HARMS_WEAPON):
        plain = replace(blow, act=replace(blow.act, args={}))
        blow.inflict(scene, replace(plain.roll_damage(scene, strike, blow.damage), victim=act.using, strike=None))
    suffer_the_second(scene, act)


def suffer_the_second(scene: Scene, act: Act) -> None:
    """A defence that meets one weapon leaves the other of a pair to land."""
    blow, strike = scene.asked(Defence).blow, scene.asked(Defence).strike
    if blow.act.get(variations.SECOND):
        scene.tell("The second weapon gets through.")
        blow.land_second(scene, strike, _rolled_with(scene, act, strike), *variations.pulled(scene, blow.act))


def _dodge(scene: Scene, act: Act) -> None:
    threat = scene.asked(Threat)
    if strike := threat.arrive(scene):
        holds_off(scene, act, strike, "dodge", _dodge_bonus(scene, act), threat.dodge_modifier())


def _take(scene: Scene, act: Act) -> None:
    if strike := scene.asked(Threat).arrive(scene):
        suffer(scene, act, strike)


def holds_off(scene: Scene, act: Act, strike: Strike, roll_name: str, *terms: Term) -> bool:
    """Ties go to the defender, and only a natural 20 stops a natural 20."""
    roll = scene.roll(roll_name, kit.D20, act.actor, *terms)
    works = roll.natural == 20 if strike.natural == 20 else roll.total >= strike.total
    if works:
        scene.asked(Threat).blow.miss(scene, f"The {roll_name} works against {strike.total}.")
    else:
        scene.tell(f"The {roll_name} fails against {'a natural 20' if strike.natural == 20 else strike.total}.")
        suffer(scene, act, strike)
    return works


def suffer(scene: Scene, act: Act, strike: Strike) -> None:
    scene.asked(Threat).blow.settle(scene, strike, _rolled_with(scene, act, strike))


def _rolled_with(scene: Scene, act: Act, strike: Strike) -> kit.Factor:
    share: Exact = 1
    if act[ROLL_WITH] and not scene.asked(Threat).blow.blunt:
        scene.tell("Only a blunt blow can be rolled with.")
    elif act[ROLL_WITH]:
        scene.spend_actions(act.actor, 1, debt_limit=act.actor[ATTACKS])
        roll = scene.roll("roll-with", kit.D20, act.actor, combat_bonus(scene, act.actor, ROLL))
        share = Fraction(1, 2) if roll.total >= strike.total else share
    return kit.factor("rolled with", share)


def _aimed_counter(scene: Scene, act: Act) -> Act:
    """The attack that a counter makes. With no item named, it uses the first in hand that will do."""
    move, attacker = _ATTACKS[act.word], scene.asked(Threat).blow.act.actor
    in_hand = [held for held in scene.ruleset.at_hand(scene, act.actor) if held.is_prop] if move.slot("using") else []
    tries = [Act(move.verb, act.actor, attacker, weapon) for weapon in ([act.using] if act.using else in_hand)]
    workable = (each for each in tries if not any(refusal for check in move.checks for refusal in check(scene, each)))
    return next(workable, tries[0] if tries else Act(move.verb, act.actor, attacker))


def _can_counter(scene: Scene, act: Act) -> Iterator[Refusal]:
    move = _ATTACKS[act.word]
    if not isinstance(scene.prompt, Defence):
        yield Refusal("against_rules", "A power throw is not countered. Attack the thrower before you answer it.")
    elif act.aimed_at not in (None, attacker := scene.prompt.blow.act.actor):
        yield Refusal("against_rules", f"A counter is aimed at the attacker, {attacker}, and not at {act.aimed_at}.")
    elif move not in SINGLE_ACTION_ATTACKS:
        verbs = ", ".join(each.verb for each in SINGLE_ACTION_ATTACKS)
        yield Refusal("against_rules", f"A counter is an attack of 1 action: {verbs}.")
    elif bool(move.slot("using")) != bool((counter := _aimed_counter(scene, act)).using):
        yield Refusal("against_rules", f"The form is: counter {move.verb}{' with ITEM' if move.slot('using') else ''}")
    elif (price := move.price(scene, counter)) > 1:
        yield Refusal("against_rules", f"A counter is an attack of 1 action, and {counter.using} takes {price}.")
    else:
        if gear := move.gear(counter):
            yield from kit.shortage(scene, act.actor, gear)
        for check in move.checks:
            yield from check(scene, counter)


def _counter(scene: Scene, act: Act) -> None:
    """Both blows land, whatever the first one does."""
    asked, counter = scene.asked(Defence), _aimed_counter(scene, act)
    asked.blow.settle(scene, asked.strike)
    kit.strike_back(scene, _ATTACKS[act.word], counter)


def defence_worth(scene: Scene, act: Act, cost: float, *terms: Term) -> float:
    """The chance that it works, less its price. What costs an action must be twice as good to beat what is free."""
    threat = scene.asked(Threat)
    strike = threat.strike if isinstance(threat, Defence) else _AVERAGE_STRIKE
    chance = _chance_against(strike, *terms)
    return max(0, chance - cost * price_of_an_action(scene)) / 2 if cost else chance + 0.01


def _chance_against(strike: Strike, *terms: Term) -> float:
    return tactics.chance_of(20 if strike.natural == 20 else strike.total - sum(term.value for term in terms))


def _at_stake(scene: Scene) -> tuple[float, float]:
    """What stopping the blow is worth, in harm to the opponents, and the rough chance of outliving it."""
    threat = scene.asked(Threat)
    vigor = tactics.vigor(scene, threat.who)
    share = tactics.likely_harm(scene, threat.blow) / vigor
    stake = (share + (_A_KNOCKDOWN if threat.blow.on_hit else 0)) * vigor
    return max(0.01, stake * tactics.exchange_rate(scene, threat.who)), 1 - share * share


def price_of_an_action(scene: Scene) -> float:
    """What the defender's action would do if it were kept, in blows like this one. The fallen keep none."""
    threat = scene.asked(Threat)
    if threat.who.actions_left and not threat.who.is_ready:
        return 0  # One who gets no turn has no other use for it.
    stake, survival = _at_stake(scene)
    return survival * tactics.worth_of_an_action(scene, threat.who, threat.blow.act.actor) / stake


def _counter_worth(scene: Scene, act: Act) -> float:
    """It pays against an attacker who would defend for free, and when the blow may be the last."""
    attacker, move = scene.asked(Threat).blow.act.actor, _ATTACKS[act.word]
    if not act.actor.entity.auto or move.worth is None or not act.actor.opposes(attacker):
        return 0
    counter = Act(move.verb, act.actor, attacker, act.using) if act.using else _aimed_counter(scene, act)
    blow = move.attack_of(scene, counter) if move.attack_of and (counter.using or not move.slot("using")) else None
    if blow is None or not (gain := tactics.chance_to_hit(scene, blow) * tactics.likely_harm(scene, blow)):
        return 0
    free = PARRY if attacker[TRAINED] and blow.can_be_parried else AUTO_DODGE
    stopped = 0 if attacker.get(free) is None else _chance_against(_AVERAGE_STRIKE, attacker.bonus(free))
    stake, survival = _at_stake(scene)
    kept = survival * tactics.worth_of_an_action(scene, act.actor, attacker) * (1 - stopped) * _BETTER_THAN_A_TURN
    if gain > kept and _stands_alone(scene, act.actor):
        gain *= survival  # The last of a side wins nothing by taking the attacker along.
    return max(0, gain - kept) / stake / 2


def _stands_alone(scene: Scene, fighter: Thing) -> bool:
    return all(other is fighter or other.is_down or fighter.opposes(other) for other in scene.fighters)


def _parry_worth(scene: Scene, act: Act) -> float:
    """A fighter parries with a thing only when a bare arm will not do."""
    worth = defence_worth(scene, act, _parry_cost(scene, act), combat_bonus(scene, act.actor, PARRY))
    worth *= 0.5 if scene.asked(Threat).blow.act.get(variations.SECOND) else 1
    return worth * 0.8 if act.using else worth


def _dodge_worth(scene: Scene, act: Act) -> float:
    """The standing order `dodge` never pays for what it can have free."""
    if act[PAID] and scene.standing_order(act.actor) == "dodge":
        return 0
    modifier = scene.asked(Threat).dodge_modifier()
    return defence_worth(scene, act, _dodge_cost(scene, act), _dodge_bonus(scene, act), modifier)


def _explain(fighter: Thing, bonus: Term, cost: int) -> str:
    return f"{fighter} rolls d20{bonus.value:+}, {'for 1 action' if cost else 'free'}."


def _explain_dodge(scene: Scene, act: Act) -> str:
    return _explain(act.actor, _dodge_bonus(scene, act), _dodge_cost(scene, act))


PARRY_MOVE = Move(
    "parry",
    "parries",
    "Stops a melee blow with d20 + parry, at least the strike. Free for the trained, else 1 action.",
    _parry,
    cost=_parry_cost,
    slots=(kit.item(required=False),),
    args=(ROLL_WITH,),
    rolls=("parry", "roll-with"),
    checks=(_can_parry, lambda scene, act: can_roll_with(scene, act, _parry_cost(scene, act)) if act.args else ()),
    answers=Threat,
    explain=lambda scene, who: _explain(who, combat_bonus(scene, who, PARRY), _parry_cost(scene, Act("parry", who))),
    worth=_parry_worth,
)
DODGE_MOVE = Move(
    "dodge",
    "dodges",
    "Avoids an attack with d20 + dodge, at least the strike. 1 action, or free with an automatic dodge.",
    _dodge,
    cost=_dodge_cost,
    args=(ROLL_WITH, PAID),
    rolls=("dodge", "roll-with"),
    checks=(_can_dodge,),
    variants=_dodges,
    answers=Threat,
    explain=lambda scene, who: _explain_dodge(scene, Act("dodge", who)),
    worth=_dodge_worth,
)
COUNTER = Move(
    "counter",
    "takes the blow to counter:",
    "Strikes at the same moment, with an attack of 1 action. Neither side defends.",
    _counter,
    slots=(_WITH_MOVE, kit.item(required=False)),
    typed_slots=(_WITH_MOVE, kit.target(required=False), kit.item(required=False)),
    rolls=("strike", "damage"),
    checks=(_can_counter,),
    answers=Threat,
    worth=_counter_worth,
)
TAKE = Move(
    "take",
    "takes the blow",
    "Does not defend.",
    _take,
    cost=0,
    args=(ROLL_WITH,),
    rolls=("roll-with",),
    checks=(lambda scene, act: can_roll_with(scene, act, 0),),
    answers=Threat,
    aliases=("take it",),
)
