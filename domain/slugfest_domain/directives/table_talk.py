"""Chat, loose dice, standing orders and the pause: stored, but outside the fight, so `undo` passes over them."""

import re
from collections.abc import Sequence

from slugfest_domain.commands.authorize import fighters_up, find_actor, named_actor, own_fighters
from slugfest_domain.commands.directive import THE_TABLE, Call, Directive
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing, id_of
from slugfest_domain.engine.sheets.keys import Key, KeySet, flag
from slugfest_domain.engine.sheets.standing_orders import KINDS, amended
from slugfest_domain.engine.turns.typed_rolls import set_typed_rolls
from slugfest_domain.language import forms
from slugfest_domain.language.phrase import Word, joined, read_phrase
from slugfest_domain.model import events as ev
from slugfest_domain.model.dice import Dice
from slugfest_domain.model.dice import dice as read_dice
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.visibility import GM_ONLY

_LONGEST_TITLE = 200
_SECRET = flag("secret", "Only the GM and whoever rolls see it")
_ROLL_KEYS = KeySet("`roll`", (_SECRET,))
_LONGEST_DICE = 20
"""In words."""
_LONGEST_LABEL = 120
_GOES_ON = re.compile(r"[-+−–*×0-9]|[dx](?![^\W\d])", re.IGNORECASE)


def speaker_of(scene: Scene, call: Call) -> Thing | None:
    """A player speaks as their fighter. The GM speaks as a fighter only by naming one."""
    if call.sentence.actor is not None:
        return named_actor(scene, call.sentence.actor)
    return next((fighter for fighter in own_fighters(scene) if not fighter.entity.hidden), None)


def _say(scene: Scene, call: Call) -> None:
    if not call.sentence.rest:
        raise call.misuse()
    speaker = speaker_of(scene, call)
    scene.emit(ev.Said(call.sentence.rest, id_of(speaker), scene.sender.role, secret=scene.secret_for(speaker)))


def _roll(scene: Scene, call: Call) -> None:
    phrase = read_phrase(call.sentence.rest)
    if not phrase.words:
        raise call.misuse()
    dice, label = _dice_and_label(scene, phrase.words)
    in_secret = _SECRET.value_in(_ROLL_KEYS.read(phrase.values, scene.limits, scene.names))
    speaker = speaker_of(scene, call)
    set_typed_rolls(scene, phrase)
    confidant = (speaker.id,) if speaker and scene.sender.role != "gm" else GM_ONLY
    scene.roll_bare("roll", dice, confidant if in_secret else scene.secret_for(speaker), speaker, label=label)


def _dice_and_label(scene: Scene, words: Sequence[Word]) -> tuple[Dice, str]:
    """The dice are the longest start that reads as dice. What goes on like a sum is a slip, and no label."""
    for end in range(min(len(words) - 1, _LONGEST_DICE), 0, -1):
        label = joined(words[end:])
        if _is_dice(scene, joined(words[: end + 1])) or not _is_dice(scene, text := joined(words[:end])):
            continue
        if _is_dice(scene, joined(words)) or _GOES_ON.match(label):
            break
        if len(label) > _LONGEST_LABEL:
            raise Refusal("bad_command", f"A roll's label takes up to {_LONGEST_LABEL} characters.")
        return forms.DICE.parse("roll", text, scene.limits), label
    return forms.DICE.parse("roll", joined(words), scene.limits), ""


def _is_dice(scene: Scene, text: str) -> bool:
    try:
        return bool(read_dice(text, scene.limits.damage_units))
    except Refusal:
        return False


def _defend(scene: Scene, call: Call) -> None:
    order = scene.ruleset.defend_key.form.parse("defend", call.sentence.rest, scene.limits)
    fighter = find_actor(scene, call.sentence)
    if fighter is None:
        raise call.misuse("Say whose order it is, as in `Brick: defend best`.")
    if call.sentence.actor is None and len(own_fighters(scene)) > 1 and fighter not in fighters_up(scene):
        raise Refusal("ambiguous_name", f"Say whose order it is: {', '.join(map(str, own_fighters(scene)))}.")
    order = amended(fighter.entity.defend, call.sentence.rest, order)
    scene.emit(ev.Configured(fighter.id, defend=order, secret=fighter.secret))


def _kinds_of_attack(scene: Scene) -> KeySet:
    answers = forms.choice(*scene.ruleset.defend_key.form.choices)
    return KeySet("`defend`", (Key(kind, answers, about) for kind, about in KINDS.items()))


def _pause(scene: Scene, call: Call) -> None:
    if call.sentence.rest:
        raise call.misuse()
    scene.emit(ev.PauseSet(call.directive.verb == "pause"))


def vet_title(title: str) -> None:
    if len(title) > _LONGEST_TITLE:
        raise Refusal("too_large", f"A title takes up to {_LONGEST_TITLE} characters, and this one has {len(title)}.")


def _title(scene: Scene, call: Call) -> None:
    if not call.sentence.rest:
        raise call.misuse()
    vet_title(call.sentence.rest)
    scene.emit(ev.TitleSet(call.sentence.rest))


DIRECTIVES = (
    Directive("title", "title TEXT", "Renames the encounter.", _title),
    Directive("pause", "pause", "Stops the autopilot and timers.", _pause),
    Directive("resume", "resume", "Lets the autopilot and timers go on.", _pause),
    Directive("say", "say TEXT", "Speaks to the table.", _say, THE_TABLE, takes_actor=True),
    Directive(
        "roll",
        "roll DICE [LABEL] [secret=yes]",
        "Rolls dice for all to see, or in secret.",
        _roll,
        THE_TABLE,
        takes_actor=True,
    ),
    Directive(
        "defend",
        "defend ask|take|best|ANSWER [KIND], …",
        "Sets a standing order, which answers the fighter's later prompts, as in `defend best guns, take melee`.",
        _defend,
        THE_TABLE,
        takes_actor=True,
        keys=_kinds_of_attack,
    ),
)
