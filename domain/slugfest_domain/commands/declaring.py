"""From the text of a move to an act that is judged and played."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from slugfest_domain.commands.directive import find_actor
from slugfest_domain.engine.binding import fill_slots
from slugfest_domain.engine.judging import judge, not_running
from slugfest_domain.engine.keys import KeySet
from slugfest_domain.engine.legal import is_possible
from slugfest_domain.engine.moves import Act, Move, Slot, Timing
from slugfest_domain.engine.playing import play
from slugfest_domain.engine.scene import Scene
from slugfest_domain.engine.thing import Thing
from slugfest_domain.engine.typed_rolls import set_typed_rolls
from slugfest_domain.language.phrase import Phrase, read_phrase
from slugfest_domain.language.sentence import Sentence
from slugfest_domain.language.text import listed
from slugfest_domain.refusals import Refusal


def declare(scene: Scene, namesakes: Sequence[Move], sentence: Sentence) -> None:
    move = _meant(scene, namesakes)
    phrase = read_phrase(sentence.rest)
    act = _read_act(scene, move, sentence, phrase)
    refusal = judge(scene, move, act)
    if refusal is None:
        _open(scene, move)
    set_typed_rolls(scene, phrase, move, act.actor)
    if refusal is not None:
        raise _with_alternatives(scene, refusal, move, act.actor)
    play(scene, move, act)


def _meant(scene: Scene, namesakes: Sequence[Move]) -> Move:
    """One verb can be both an action and an answer."""
    question = scene.question
    answer = next((move for move in namesakes if move.answers and isinstance(question, move.answers)), None)
    return answer or min(namesakes, key=lambda move: move.answers is not None)


def _open(scene: Scene, move: Move) -> None:
    scene.is_move = True
    if move.answers is None:
        scene.open_exchange()
    else:
        scene.continue_exchange(scene.stack[-1].exchange)


@cache
def _arguments(move: Move) -> KeySet:
    return KeySet(f"`{move.verb}`", move.args)


def _read_act(scene: Scene, move: Move, sentence: Sentence, phrase: Phrase) -> Act:
    args = _arguments(move).read(phrase.values, scene.limits, scene.names)
    filled = fill_slots(move.slots, phrase.words, scene.names, move.usage) if phrase.words else {}
    for slot in move.slots:
        if slot.required and slot.field not in filled and not (slot.in_hand or slot.defaults_to_opponent):
            raise Refusal("bad_command", f"`{move.verb}` needs its {slot.label}. The form is: {move.usage}")
    actor = find_actor(scene, sentence)
    if actor is None:
        raise _nobody_to_act(scene)
    act = Act(
        move.verb,
        actor,
        scene.find(filled.get("aimed_at")),
        scene.find(filled.get("using")),
        filled.get("word", ""),
        args,
    )
    for slot in sorted(move.slots, key=lambda slot: slot.in_hand):
        if slot.required and slot.field not in filled:
            act = replace(act, **{slot.field: _obvious(scene, move, slot, act)})
    return act


def _nobody_to_act(scene: Scene) -> Refusal:
    if scene.sender.role != "gm":
        return Refusal("not_allowed", "Your link controls no fighter. Ask the GM for one that does.")
    return Refusal("not_your_turn", not_running(scene) or "Nobody is able to take a turn.")


def _obvious(scene: Scene, move: Move, slot: Slot, act: Act) -> Thing | None:
    """What a slot that was left out must mean."""
    if slot.in_hand:
        held = [thing for thing in act.actor.holding if scene.sender.may_see(scene.veil(thing))]
        fitting = [thing for thing in held if judge(scene, move, replace(act, using=thing)) is None] or held[:1]
    else:
        fitting = [foe for foe in scene.opponents(act.actor) if foe is not act.using]
    if len(fitting) > 1:
        raise Refusal("ambiguous_name", f"Name the {slot.label} of {move.verb}: {listed(map(str, fitting))}.")
    return next(iter(fitting), None)


def _with_alternatives(scene: Scene, refusal: Refusal, move: Move, actor: Thing) -> Refusal:
    if refusal.code != "not_enough_actions":
        return refusal
    rivals = [other for other in scene.ruleset.moves if other.answers is move.answers and other.timing is Timing.TURN]
    verbs = [other.verb for other in rivals if is_possible(scene, other, actor)]
    return Refusal(refusal.code, f"{refusal.message} He can afford: {listed(verbs, most=30)}.") if verbs else refusal
