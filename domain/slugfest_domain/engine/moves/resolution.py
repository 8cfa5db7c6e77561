"""Making a move that has been judged legal."""

from collections.abc import Sequence

from slugfest_domain.engine.moves import approach
from slugfest_domain.engine.moves.areas import bystanders
from slugfest_domain.engine.moves.attack_kinds import note_kinds
from slugfest_domain.engine.moves.gear import ready_gear
from slugfest_domain.engine.moves.move import Act, Move, Timing
from slugfest_domain.engine.moves.side_effects import check_before_damage, grant_to_user, side_effects
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.steps import Step
from slugfest_domain.engine.scene.thing import Thing, id_of
from slugfest_domain.engine.sheets.power_keys import HITS, TYPE
from slugfest_domain.model import events as ev
from slugfest_domain.model.numbers import figure
from slugfest_domain.model.state import Id, PowerInUse
from slugfest_domain.model.visibility import mention


class EndTurn(Step, frozen=True, tag="end_turn"):
    who: Thing

    def run(self, scene: Scene) -> None:
        scene.end_turn(self.who)


class NextTarget(Step, frozen=True, tag="next_target"):
    """The part of a move with several targets that falls on one after the first."""

    act: Act

    def run(self, scene: Scene) -> None:
        _resolve(scene, scene.ruleset.action(self.act.verb), self.act, follows=True)


class AfterCheck(Step, frozen=True, tag="after_check"):
    """An attack that cannot wait between its hit and its damage, now that the target has made the check ahead of it."""

    act: Act
    follows: bool = False

    def run(self, scene: Scene) -> None:
        _resolve(scene, scene.ruleset.action(self.act.verb), self.act, follows=self.follows)


class EndVolley(Step, frozen=True, tag="end_volley"):
    def run(self, scene: Scene) -> None:
        scene.set_aside(
            rolls=tuple(roll for roll in scene.preset.rolls if not roll.reusable), shared_by=None, shared=()
        )


def play(scene: Scene, move: Move, act: Act, *further: Act) -> None:
    """Pays once, and resolves the act and then its `further` targets. An answer also closes its prompt."""
    spot = approach.destination(scene, move, act) if act.step else None
    if act.step and spot is None:
        act = approach.without_step(act)
    if move.answers is None and (act.ability or act.using):
        further = (*further, *bystanders(scene, move, act, further))
    prompt = scene.prompt
    in_turn = prompt is None and scene.state.turn == act.actor.id
    if prompt is not None and move.answers is None and prompt.allows(scene, act):
        prompt.interrupted(scene, act)
    cost, gear = move.price(scene, act), move.gear(act)
    _announce(scene, move, (act, *further), cost)
    if not move.outside_rules:
        scene.ruleset.pay(scene, move, act, cost)
    if spot is not None:
        approach.take_step(scene, act, spot)
    if gear is not None:
        _draw_on(scene, move, gear, act)
    if further:
        scene.set_aside(shared_by=act.actor.id, shared=(*move.rolls, "heal", "duration"))
        _resolve(scene, move, act)
        scene.then(*map(NextTarget, further), EndVolley())
    else:
        _resolve(scene, move, act)
    if move.answers is not None:
        scene.agenda.stack.pop()
    elif in_turn and move.timing is Timing.TURN and move.own_cost(act) != 0:
        scene.then(EndTurn(act.actor))


def strike_back(scene: Scene, move: Move, act: Act) -> None:
    """Makes an attack as part of an answer, which has been announced and paid for. Its weapon counts in full."""
    if gear := move.gear(act):
        _draw_on(scene, move, gear, act)
    _resolve(scene, move, act)


def _draw_on(scene: Scene, move: Move, gear: Thing, act: Act) -> None:
    ready_gear(scene, act.actor, gear, next(iter(move.rolls), None))
    grant_to_user(scene, gear, act)


def _resolve(scene: Scene, move: Move, act: Act, *, follows: bool = False) -> None:
    gear, aimed_at, move_secret = move.gear(act), act.aimed_at, scene.move_secret
    scene.move_secret += scene.secret_for(act.actor, aimed_at)
    note_kinds(scene, move, act)
    if gear is not None and move.attack and move.attack_of is None:
        if check := check_before_damage(scene, act, lambda act: AfterCheck(act, follows), has_hit=False):
            scene.then(check)
            scene.move_secret = move_secret
            return
        _stand_in_for_pipeline(scene, move, act)
    if afterwards := gear and side_effects(move, act, gear):
        scene.set_aside(counts_hits=True)
    if follows and move.follow_through:
        move.follow_through(scene, act)
    else:
        move.resolve(scene, act)
    if afterwards:
        scene.then(*afterwards)
    scene.move_secret = move_secret


def _stand_in_for_pipeline(scene: Scene, move: Move, act: Act) -> None:
    is_sure, kind = act.power(HITS) is not None, act.power(TYPE) or ""
    if act.aimed_at is not None and (is_sure or kind or act.is_harmless):
        sure_roll = next(iter(move.rolls), "strike") if is_sure else None
        power = PowerInUse(act.actor.id, act.aimed_at.id, sure_roll, kind, act.is_harmless)
        scene.set_aside(power=power, counts_hits=True)


def _announce(scene: Scene, move: Move, acts: Sequence[Act], cost: int) -> None:
    act = acts[0]
    targets, ids = _targets(scene, acts) if act.aimed_at or len(acts) > 1 else ("", ())
    text = mention(act.actor.id)
    if act.ability is not None:
        text += f" uses {act.ability}{' on ' if targets else ''}{targets}"
    else:
        text = f"{text} {move.does}".rstrip()
        for slot in move.slots:
            if filling := targets if slot.field == "aimed_at" else getattr(act, slot.field):
                text += f" {slot.after} {filling}" if slot.after else f" {filling}"
    if act.args:
        text = ", ".join([text, *_details(move, act)])
    item = id_of(act.ability or act.using)
    scene.emit(ev.Declared(act.actor.id, move.verb, text, cost, ids, item, secret=scene.secret_for_text(text)))


def _targets(scene: Scene, acts: Sequence[Act]) -> tuple[str, tuple[Id, ...]]:
    """One hidden target among several is left out, so that it does not hide the whole declaration."""
    words, ids = [], []
    for act in acts:
        if act.aimed_at and (len(acts) == 1 or not scene.secret_for(act.aimed_at)):
            ids.append(act.aimed_at.id)
            words.append(mention(act.aimed_at.id) + " (splash)" * act.half)
    return ", ".join(words), tuple(ids)


def _details(move: Move, act: Act) -> list[str]:
    details = []
    for key in move.args:
        value = act.args.get(key.name, False)
        if value is True:
            details.append(key.name)
        elif isinstance(value, int | float) and value is not False:
            details.append(f"{key.name} {figure(value)}")
        elif value and key.form.kind == "choice":
            details.append(f"{key.name} {value}")
    return details
