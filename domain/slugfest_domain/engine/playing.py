"""Making a move that has been judged legal."""

from slugfest_domain import events as ev
from slugfest_domain.engine.moves import Act, Move, Timing
from slugfest_domain.engine.scene import Scene
from slugfest_domain.engine.steps import Step
from slugfest_domain.engine.thing import Thing, id_of
from slugfest_domain.numbers import figure


class EndTurn(Step, frozen=True, tag="end_turn"):
    who: Thing

    def run(self, scene: Scene) -> None:
        scene.end_turn(self.who)


def play(scene: Scene, move: Move, act: Act) -> None:
    """Pays for the act and resolves it. An answer also closes its question."""
    question = scene.question
    in_turn = question is None and scene.state.turn == act.actor.id
    if question is not None and move.answers is None and question.allows(scene, act):
        question.interrupted(scene, act)
    cost = move.price(scene, act)
    _announce(scene, move, act, cost)
    scene.ruleset.pay(scene, move, act, cost)
    move.resolve(scene, act)
    if move.answers is not None:
        scene.stack.pop()
    elif in_turn and move.timing is Timing.TURN:
        scene.then(EndTurn(act.actor))


def _announce(scene: Scene, move: Move, act: Act, cost: int) -> None:
    slots = [f"{slot.after} {filling}".strip() for slot in move.slots if (filling := getattr(act, slot.field))]
    text = " ".join([str(act.actor), move.does, *slots])
    if details := _details(move, act):
        text += f", {details}"
    targets = (act.aimed_at.id,) if act.aimed_at else ()
    item = id_of(act.using)
    scene.emit(ev.Declared(act.actor.id, move.verb, text, cost, targets, item, secret=scene.veil_of(text)))


def _details(move: Move, act: Act) -> str:
    details = []
    for key in move.args:
        value = act.args.get(key.name, False)
        if value is True:
            details.append(key.name)
        elif isinstance(value, int | float) and value is not False:
            details.append(f"{key.name} {figure(value)}")
        elif value and key.form.kind in ("choice", "position"):
            details.append(f"{key.name} {value}")
    return ", ".join(details)
