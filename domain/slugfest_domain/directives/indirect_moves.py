"""The commands that lead to a move without being one: `use`, `override` and `improvise`."""

from msgspec.structs import replace

from slugfest_domain.commands.authorize import actor_of, vet_bonus
from slugfest_domain.commands.decide_move import declaration_of, declare, give_bonus
from slugfest_domain.commands.directive import THE_TABLE, Call, Directive
from slugfest_domain.commands.parse_move import BONUS, USE_USAGE, parse_move
from slugfest_domain.engine.moves.approach import STEP
from slugfest_domain.engine.moves.gear import COST
from slugfest_domain.engine.moves.improvised import IMPROVISE, Approval
from slugfest_domain.engine.moves.move import Act, Move
from slugfest_domain.engine.moves.resolution import play
from slugfest_domain.engine.moves.validation import judge
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.sheets.common_keys import DAMAGE, RANGE
from slugfest_domain.engine.sheets.keys import Key, KeySet, Stated
from slugfest_domain.engine.turns.typed_rolls import set_typed_rolls
from slugfest_domain.language import forms
from slugfest_domain.language.phrase import Phrase, joined, read_phrase
from slugfest_domain.language.sentence import Sentence
from slugfest_domain.model import events as ev
from slugfest_domain.model.numbers import stored
from slugfest_domain.model.refusals import Refusal

_TARGET = Key("target", forms.THING, "Whom or what it is aimed at")
_IMPROVISE_USAGE = 'improvise "TEXT" [on TARGET] [cost=N] [damage=DICE] [range=N] [step=near|X,Y]'
IMPROVISE_KEYS = KeySet("`improvise`", (COST, _TARGET, DAMAGE, RANGE, BONUS, STEP))


def make_move(scene: Scene, sentence: Sentence, *, forced: bool = False) -> None:
    phrase = read_phrase(sentence.rest)
    try:
        declaration = declaration_of(scene, parse_move(scene, sentence, phrase))
    except Refusal as refusal:
        if refusal.code == "ambiguous_name":
            set_typed_rolls(scene, phrase)  # An unknown name among them comes first.
        raise
    declare(scene, declaration, phrase, forced=forced)


def _override(scene: Scene, call: Call) -> None:
    inner = call.inner(scene, call.sentence)
    if inner.verb == IMPROVISE.verb:
        improvise(scene, inner, read_phrase(inner.rest), forced=True)
    else:
        make_move(scene, inner, forced=True)


def improvise(scene: Scene, sentence: Sentence, phrase: Phrase, *, forced: bool = False) -> None:
    attempt, values = _attempt_and_values(phrase)
    if not attempt:
        raise Refusal("bad_command", f"Say what the fighter does. The form is: {_IMPROVISE_USAGE}")
    stated = Stated(IMPROVISE_KEYS.read(values, scene.limits, scene.names))
    actor, damage, aimed_at = actor_of(scene, sentence), stated.get(DAMAGE), scene.find(stated.get(_TARGET))
    bonus = stated.get(BONUS) or 0
    if (damage and aimed_at is None) or (bonus and not damage):
        raise Refusal("bad_command", f"An attack needs a target and damage. The form is: {_IMPROVISE_USAGE}")
    move, reach = _plain_attack(scene) if damage else IMPROVISE, stated.get(RANGE)
    act = Act(move.verb, actor, aimed_at, cost=stated.get(COST), damage=damage, reach=stored(reach) if reach else None)
    act = replace(act, step=stated.get(STEP) or "")
    set_typed_rolls(scene, phrase, move, actor)
    vet_bonus(scene, bonus)
    if refusal := judge(scene, move, act, forced=forced):
        raise refusal
    scene.command.is_move = True
    keys = (f'{key}="{"@" if key == _TARGET.name else ""}{value}"' for key, value in stated.values.items())
    scene.undo.open_exchange(f'{"override " if forced else ""}@{actor.id}: improvise "{attempt}" {" ".join(keys)}')
    scene.emit(ev.Improvised(actor.id, attempt, secret=scene.secret_for(actor)))
    give_bonus(scene, move, actor, bonus)
    if damage and scene.sender.role != "gm":
        scene.then(Approval(actor, act))
    else:
        scene.rule(f"{actor} does what no rule covers.")
        play(scene, move, act)


def _attempt_and_values(phrase: Phrase) -> tuple[str, dict[str, str]]:
    """A name after the quoted text is the target: `improvise "swings in" at Thug`."""
    if len(phrase.words) < 2 or not phrase.words[0].quoted:
        return phrase.text, phrase.values
    name = phrase.words[2:] if phrase.words[1].is_keyword("on", "at") else phrase.words[1:]
    return phrase.words[0].text, {_TARGET.name: joined(name), **phrase.values}


def _plain_attack(scene: Scene) -> Move:
    for move in scene.ruleset.moves:
        if move.attack and not any(slot.required and slot.field != "aimed_at" for slot in move.slots):
            return move
    raise Refusal("against_rules", f"{scene.ruleset.title} has no bare-handed attack to resolve it as.")


DIRECTIVES = (
    Directive(
        "use",
        USE_USAGE,
        "Uses an ability, or an item that works like one.",
        lambda scene, call: make_move(scene, call.sentence),
        THE_TABLE,
        takes_actor=True,
    ),
    Directive(
        "improvise",
        _IMPROVISE_USAGE,
        "Does what no rule covers. With damage it is a plain attack, once the GM approves.",
        lambda scene, call: improvise(scene, call.sentence, read_phrase(call.sentence.rest)),
        THE_TABLE,
        takes_actor=True,
    ),
    Directive(
        "override",
        "override COMMAND",
        "Makes a move in spite of turn, cost, weight or range.",
        _override,
        takes_actor=True,
    ),
)
