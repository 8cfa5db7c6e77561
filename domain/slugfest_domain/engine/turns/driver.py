"""Carries the fight on after a command, until it needs a person: an answer, or the next move."""

from functools import lru_cache

from slugfest_domain.engine.moves.legal import contenders, in_reach, is_possible, legal_acts, worth
from slugfest_domain.engine.moves.move import Act, Move
from slugfest_domain.engine.moves.resolution import play
from slugfest_domain.engine.scene.agenda import Task
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.steps import Prompt
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.space.aftermath import settle
from slugfest_domain.engine.turns.delays import give_next_turn
from slugfest_domain.engine.turns.rounds import EndRound
from slugfest_domain.model import events as ev
from slugfest_domain.model.state import ShownPrompt

_MOST_EVENTS = 10_000
"""Rounds in which nobody can act pass by themselves, until an entry is this long."""


def drive(scene: Scene) -> None:
    while finish_steps(scene) and ((scene.stirred and settle(scene)) or _pass_turn(scene)):
        pass
    if not scene.agenda.stack and scene.state.prompt is not None:
        scene.emit(ev.PromptClosed(scene.state.prompt.who))


def finish_steps(scene: Scene) -> bool:
    """Runs what is waiting. False if it stops at a prompt."""
    while task := scene.agenda.top():
        scene.exchange, scene.move_secret = task.exchange, task.move_secret
        if not isinstance(task.step, Prompt):
            scene.agenda.stack.pop().step.run(scene)
        elif not _settle(scene, task, task.step):
            return False
    scene.move_secret = ()
    return True


@lru_cache(maxsize=1024)
def _answers(every: tuple[Move, ...], kind: type[Prompt], verb: str | None = None) -> tuple[Move, ...]:
    """The game's answers to that kind of prompt, or only those with this verb."""
    moves = (move for move in every if issubclass(kind, move.answers or ()))
    return tuple(move for move in moves if verb in (None, move.verb))


def preferred_answer(scene: Scene, prompt: Prompt, order: str) -> tuple[Move, Act]:
    """What a standing order comes to: the best legal answer of that verb, or of any, or else the fallback."""
    every, kind = scene.ruleset.all_answers, type(prompt)
    if order == "best":
        if best := _best_answer(scene, prompt.who, _answers(every, kind)):
            return best
    elif order != prompt.fallback:
        wanted = _answers(every, kind, order)
        legal = [(move, act) for move in wanted for act in legal_acts(scene, move, Act(order, prompt.who))]
        if legal:
            return max(legal, key=lambda each: worth(scene, *each)) if legal[1:] else legal[0]
    return _answers(every, kind, prompt.fallback)[0], Act(prompt.fallback, prompt.who)


def _best_answer(scene: Scene, fighter: Thing, moves: tuple[Move, ...]) -> tuple[Move, Act] | None:
    rated = [
        (value, move, act)
        for move in moves
        if (move.worth or move.attack) and (move.suits is None or move.suits(scene, fighter))
        for act in contenders(scene, move, Act(move.verb, fighter))
        if (value := worth(scene, move, act)) > 0
    ]
    rated.sort(key=lambda entry: -entry[0])
    return next(((move, act) for _, move, act in rated if in_reach(scene, move, act)), None)


def give_answer(scene: Scene, prompt: Prompt, move: Move, act: Act) -> None:
    if move.verb == prompt.fallback and not act.args:
        move.resolve(scene, act)  # Doing nothing needs no line in the story.
        scene.agenda.stack.pop()
    else:
        play(scene, move, act)


def _settle(scene: Scene, task: Task, prompt: Prompt) -> bool:
    """Answers for a fighter who need not be asked; else opens the prompt."""
    order = _standing_order(scene, task, prompt)
    if order == "ask":
        answers = _answers(scene.ruleset.all_answers, type(prompt))
        options = tuple(move.verb for move in answers if prompt.for_gm or is_possible(scene, move, prompt.who))
        if len(options) > 1 or prompt.compulsory or prompt.can_vary_fallback(scene):
            shown = ShownPrompt(prompt.who.id, prompt.wording(scene), options, prompt.for_gm, prompt.has_opening)
            if shown != scene.state.prompt or not task.asked:
                scene.emit(ev.Prompted(shown))
            task.asked = True
            return False
    give_answer(scene, prompt, *preferred_answer(scene, prompt, order))
    return True


def _standing_order(scene: Scene, task: Task, prompt: Prompt) -> str:
    fighter = prompt.who.entity
    if not scene.is_put_to_anybody(prompt):
        return "take"
    if prompt.for_gm:
        return "ask"
    order = scene.standing_order(prompt.who)
    if fighter.away or fighter.hidden or not (scene.has_audience or prompt.has_opening):
        return "best" if order == "ask" else order
    return "ask" if task.asked else order


def _pass_turn(scene: Scene) -> bool:
    """Takes one step toward the next turn. False once somebody has it, or nobody ever will."""
    if scene.state.status != "running":
        return False
    if holder := scene.find(scene.state.turn):
        if holder.actions_left and holder.is_ready:
            return False
        scene.end_turn(holder)
    if not give_next_turn(scene):
        if len(scene.events) >= _MOST_EVENTS or not _anyone_could_act(scene):
            return False
        scene.then(EndRound())
    return len(scene.events) < 2 * _MOST_EVENTS or bool(scene.agenda.top())


def _anyone_could_act(scene: Scene) -> bool:
    """Whether time alone could give somebody a turn."""
    return any(not (each.is_down or each.entity.away or _skips_for_good(each)) for each in scene.order)


def _skips_for_good(fighter: Thing) -> bool:
    effects = (each for condition in fighter.entity.conditions.values() for each in condition.effects)
    return any(each.skip and not each.is_timed for each in effects)
