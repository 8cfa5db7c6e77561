"""A snowball fight: throw, duck, and go indoors when you are too cold."""

from collections.abc import Iterator
from types import MappingProxyType

from slugfest_domain import kit
from slugfest_domain.kit import D6, D20, Act, Key, Move, Question, Refusal, Ruleset, Scene, Thing

WARMTH = kit.pool("warmth", "At 0 he is out", vital=True, default=10)
AIM = Key("aim", kit.whole(-10, 10), "Added to his throws", default=0)
RANGE = 30


class Incoming(Question, frozen=True, tag="snowballs.incoming"):
    throw: Act
    strike: int

    def wording(self, scene: Scene) -> str:
        return f"A snowball flies at {self.who}. Duck it with {self.strike} or more, or take it?"


def check_throw(scene: Scene, act: Act) -> Iterator[Refusal]:
    yield from kit.out_of_range(scene, act, act.target, RANGE if act.own_range is None else act.own_range)


def throw(scene: Scene, act: Act) -> None:
    strike = scene.roll("strike", D20, act.actor, act.actor.bonus(AIM))
    scene.then(Incoming(act.target, act, strike.total))


def duck(scene: Scene, act: Act) -> None:
    incoming = scene.asked(Incoming)
    if scene.roll("duck", D20, act.actor).total < incoming.strike:
        take(scene, act)
    else:
        scene.record_attack(incoming.throw.actor, act.actor, hit=False)
        scene.tell(f"It sails over {act.actor}.")


def take(scene: Scene, act: Act) -> None:
    thrown, victim = scene.asked(Incoming).throw, act.actor
    scene.record_attack(thrown.actor, victim, hit=True)
    rolled = scene.roll("damage", thrown.own_damage or D6, thrown.actor)
    chill = scene.absorb(victim, scene.reckon("Chill", rolled.total, thrown.share))
    scene.record_damage(victim, chill, by=thrown.actor)
    scene.drain(victim, chill, WARMTH)
    scene.ruleset.assess(scene, victim)


THROW = Move(
    "throw",
    "throws a snowball at",
    "Hits for 1D6 unless the target ducks.",
    throw,
    slots=(kit.target(kit.FIGHTERS),),
    rolls=("strike", "damage"),
    checks=(check_throw,),
    attack=True,
)
DUCK = Move("duck", "ducks", "Rolls to match the throw.", duck, rolls=("duck",), answers=Incoming, worth=lambda *_: 1)
TAKE = Move("take", "stands firm", "Lets it land.", take, cost=0, answers=Incoming)


class Snowballs(Ruleset):
    id = "snowballs"
    title = "Snowballs"
    unit = "ft"
    fighter_keys = (WARMTH, AIM)
    moves = (THROW, DUCK, TAKE, kit.WAIT)
    rolls = MappingProxyType({"strike": D20, "duck": D20, "damage": None})

    def start_round(self, scene: Scene) -> None:
        for fighter in scene.fighters:
            scene.set_actions(fighter, 2)
        scene.set_order(scene.fighters)

    def admit(self, scene: Scene, fighter: Thing) -> None:
        scene.set_actions(fighter, 2)
        scene.set_order(scene.fighters)

    def assess(self, scene: Scene, thing: Thing) -> None:
        if thing.is_fighter:
            scene.mark(thing, "unconscious", thing[WARMTH] <= 0)


RULESET = Snowballs()
