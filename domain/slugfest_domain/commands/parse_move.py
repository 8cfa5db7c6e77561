"""From the text of a move to a typed command, in which every name has become an id."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from slugfest_domain.commands.authorize import actor_of, find_actor
from slugfest_domain.commands.directive import moves_by_verb
from slugfest_domain.engine.moves.abilities import USE, is_usable, use_of
from slugfest_domain.engine.moves.approach import STEP, takes_step
from slugfest_domain.engine.moves.move import FIGHTERS_AND_PROPS, Move, item, target
from slugfest_domain.engine.moves.slots import fill_slots, refill_slots
from slugfest_domain.engine.ruleset import Ruleset
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.sheets.keys import Key, KeySet
from slugfest_domain.language import forms
from slugfest_domain.language.names import Names
from slugfest_domain.language.phrase import Phrase, with_suffixed_numbers
from slugfest_domain.language.sentence import Sentence
from slugfest_domain.language.text import listed
from slugfest_domain.language.typed_commands import MakeMove
from slugfest_domain.model.refusals import Refusal

BONUS = Key("bonus", forms.whole(), "The GM's modifier to this one roll")
TARGETS = Key("targets", forms.THINGS, "Several targets, for one payment and one roll", ())
HALF = Key("half", forms.THINGS, "Further targets, who take half", ())

USE_USAGE = "use ABILITY [on TARGET]"
_USE_SLOTS = (item(("ability", "prop"), after=""), target(FIGHTERS_AND_PROPS, after="on"))
_SLOT_KEYS = {"target": "aimed_at", "with": "using", "item": "using"}


def parse_move(scene: Scene, sentence: Sentence, phrase: Phrase, filled: Mapping[str, str] | None = None) -> MakeMove:
    """A move, or a `use`. `filled` stands in for the phrase's words, where they have been parsed already."""
    if suffixes := _suffixes(scene.ruleset):
        phrase = with_suffixed_numbers(phrase, suffixes)
    if sentence.verb == "use":
        return _parse_use(scene, sentence, phrase, filled)
    move = move_meant(scene, sentence.verb)
    args = _arguments(move).read(phrase.values, scene.limits, scene.names)
    filled = filled or (_filled(scene, move, sentence, phrase) if phrase.words else {})
    for slot in move.slots:
        if slot.required and slot.field not in filled and not (slot.in_hand or slot.defaults_to_opponent):
            raise Refusal("bad_command", f"`{move.verb}` needs its {slot.label}. The form is: {move.usage}")
    return MakeMove(sentence.verb, actor_of(scene, sentence).id, filled, args)


def parse_amendment(
    scene: Scene, old: MakeMove, verb: str, values: dict[str, str], changes: dict[str, str]
) -> MakeMove:
    """The old move with `verb` and the `changes`. `values` are its arguments as they were stored."""
    was = {slot.field: slot for slot in (_USE_SLOTS if old.verb == "use" else move_meant(scene, old.verb).slots)}
    filled = {field: value for field, value in old.slots.items() if field != "aimed_at" or TARGETS.name not in changes}
    if "target" in changes:
        values = {key: text for key, text in values.items() if key not in (TARGETS.name, HALF.name)}
    values = {**values, **changes}
    for key, field in _SLOT_KEYS.items():
        if key in changes and field in was:
            name, among = values.pop(key), was[field].among
            is_plain = "ability" not in among and scene.names().exact(name)
            names = scene.names() if is_plain else _with_abilities(scene, scene.thing(old.actor))
            filled[field] = names.find(name, among).id
    if verb != old.verb:
        move = USE if verb == "use" else move_meant(scene, verb)
        given = {slot: filled[field] for field, slot in was.items() if field in filled}
        filled = refill_slots(_USE_SLOTS if move is USE else move.typed_slots or move.slots, given, move.usage)
    return parse_move(scene, Sentence(f"@{old.actor}", verb, ""), Phrase(values=values), filled)


def move_meant(scene: Scene, verb: str) -> Move:
    """One verb can be both an action and an answer."""
    if not (namesakes := moves_by_verb(scene.ruleset).get(verb)):
        raise Refusal("bad_command", f"`{verb}` is not a move.")
    if len(namesakes) == 1:
        return namesakes[0]
    answer = next((move for move in namesakes if move.answers and isinstance(scene.prompt, move.answers)), None)
    return answer or min(namesakes, key=lambda move: move.answers is not None)


def _filled(scene: Scene, move: Move, sentence: Sentence, phrase: Phrase) -> dict[str, str]:
    """The actor's abilities are tried last, so that `drop Firebolt` is told why not."""
    slots = move.typed_slots or move.slots
    try:
        return fill_slots(slots, phrase.words, scene.names, move.usage)
    except Refusal:
        with suppress(Refusal):
            if (actor := find_actor(scene, sentence)) and scene.sender.may_command(actor.id):
                return fill_slots(slots, phrase.words, lambda: _with_abilities(scene, actor), move.usage)
        raise


def _parse_use(scene: Scene, sentence: Sentence, phrase: Phrase, filled: Mapping[str, str] | None) -> MakeMove:
    if not (phrase.words or filled):
        raise Refusal("bad_command", f"Say what to use. The form is: {USE_USAGE}")
    for name in phrase.values:
        if not any(_arguments(move).find(name) for move in (USE, *scene.ruleset.moves)):
            raise Refusal("bad_command", f"No move has a key “{name[:40]}”. `help ABILITY` lists those of its move.")
    try:
        actor = actor_of(scene, sentence)
    except Refusal:
        _vet_for_anybody(scene, phrase)
        raise
    if not scene.sender.may_command(actor.id):
        raise scene.command.objections[-1]  # Looking further would tell a player another fighter's abilities.
    names = _with_abilities(scene, actor)
    filled = filled or fill_slots(_USE_SLOTS, phrase.words, lambda: names, USE_USAGE)
    gear, aimed_at = scene.find(filled.get("using")), scene.find(filled.get("aimed_at"))
    if gear is None or not is_usable(gear):
        usable = listed(str(thing) for thing in (*actor.abilities, *actor.holding) if is_usable(thing))
        raise Refusal("against_rules", f"That is nothing to `use`. {actor} can use: {usable or 'nothing'}.")
    args = _arguments(use_of(scene, actor, gear)[0]).read(phrase.values, scene.limits, scene.names)
    if aimed_at and aimed_at.is_ability and (namesake := scene.names().exact(aimed_at.entity.name)):
        filled = {**filled, "aimed_at": namesake.id}
    return MakeMove("use", actor.id, filled, args)


def _with_abilities(scene: Scene, *owners: Thing) -> Names:
    return Names([*scene.names(), *(ability.entity for owner in owners for ability in owner.abilities)])


def _vet_for_anybody(scene: Scene, phrase: Phrase) -> None:
    """A name that would be unknown whichever of the sender's fighters acts comes ahead of a doubt about the actor."""
    names = _with_abilities(scene, *(thing for thing in scene.things if scene.sender.may_command(thing.id)))
    try:
        fill_slots(_USE_SLOTS, phrase.words, lambda: names, USE_USAGE)
    except Refusal as refusal:
        scene.command.objections.append(refusal)


@cache
def common_arguments(move: Move) -> tuple[Key[Any], ...]:
    """What the core adds to a move's own arguments."""
    own = {key.name for key in move.args}
    aimed = move.slot("aimed_at") and (move.attack or move.verb == "use") and not move.finds_own_targets
    keys: list[Key[Any]] = [*([BONUS] if move.rolls else []), *([TARGETS, HALF] if aimed else [])]
    keys += [STEP] if takes_step(move) else []
    return tuple(key for key in keys if key.name not in own)


@cache
def _arguments(move: Move) -> KeySet:
    return KeySet(f"`{move.verb}`", move.args, common_arguments(move))


@cache
def _suffixes(ruleset: Ruleset) -> dict[str, str]:
    return {key.suffix: key.name for move in ruleset.moves for key in move.args if key.suffix}
