"""`order` and `initiative`: the GM's say in who goes when, and the players' own dice for it."""

from slugfest_domain.commands.authorize import find_actor, own_fighters
from slugfest_domain.commands.directive import THE_TABLE, Call, Directive
from slugfest_domain.engine.moves.validation import not_running
from slugfest_domain.engine.scene.rolls import misfit
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.sheets.common_keys import DICE_OPTION
from slugfest_domain.engine.turns.delays import give_back_turn
from slugfest_domain.engine.turns.initiative import THROWN
from slugfest_domain.language import forms
from slugfest_domain.language.phrase import Phrase, joined
from slugfest_domain.model import events as ev
from slugfest_domain.model.refusals import Refusal

_ENDS, _NEIGHBOURS = ("first", "last"), ("before", "after")


def _order(scene: Scene, call: Call) -> None:
    name, where, other = _placing(scene, call, call.begin(scene, values=False))
    fighter, neighbour = (scene.thing(scene.names().fighter(each).id) for each in (name, other or name))
    if reason := not_running(scene):
        raise Refusal("not_your_turn", reason)
    for each in (fighter, neighbour):
        if each.id not in scene.state.order:
            raise Refusal("against_rules", f"{each} is hidden, and so has no place in the order.")
    others = [each for each in scene.order if each is not fighter]
    if not others or (other and neighbour is fighter):
        raise Refusal("against_rules", f"{fighter} can only go before or after somebody else.")
    neighbour = {"first": others[0], "last": others[-1]}.get(where, neighbour)
    place = others.index(neighbour) + (where in ("last", "after"))
    scene.rule(f"{fighter} goes {where}{f' {neighbour}' if other else ''}.")
    scene.set_order([*others[:place], fighter, *others[place:]])
    scene.ruleset.initiative.moved(scene, fighter, neighbour)
    if scene.state.turn == fighter.id and scene.prompt is None:
        scene.emit(ev.TurnEnded(fighter.id))
        give_back_turn(scene, fighter)


def _placing(scene: Scene, call: Call, phrase: Phrase) -> tuple[str, str, str]:
    """A name may hold `before` or `last`, so a split that leaves exact names wins."""
    words = phrase.words
    splits = [
        (joined(words[:at]), word.text.casefold(), joined(words[at + 1 :]))
        for at, word in enumerate(words)
        if at and word.is_keyword(*(_ENDS if at == len(words) - 1 else _NEIGHBOURS))
    ]
    if not splits:
        raise call.misuse()
    return max(splits, key=lambda split: sum(bool(not name or scene.names().exact(name)) for name in split[::2]))


def _initiative(scene: Scene, call: Call) -> None:
    faces = call.begin(scene, values=False).text
    value = forms.whole(1).parse("initiative", faces, scene.limits)
    fighter = _thrower(scene, call)
    if scene.sender.role != "gm" and scene.option(DICE_OPTION) != "table":
        raise Refusal("not_allowed", "The server rolls the dice here. Ask the GM for `option dice=table`.")
    if scene.state.status == "ended":
        raise Refusal("not_your_turn", not_running(scene))
    if not scene.ruleset.initiative.is_rolled_again(scene):
        raise Refusal("against_rules", f"{scene.ruleset.title} has no initiative left to roll in this fight.")
    if (dice := scene.ruleset.rolls.get("initiative")) and not dice.can_show((value,)):
        raise misfit("initiative", dice, (value,))
    scene.note(THROWN, value, on=fighter)
    scene.tell(f"{fighter} has thrown initiative for round {scene.state.round + 1}.", aside=str(value), about=fighter)


def _thrower(scene: Scene, call: Call) -> Thing:
    """Whoever happens to be up is no guess at whose die it was."""
    fighter = find_actor(scene, call.sentence)
    if fighter is None or (call.sentence.actor is None and len(own_fighters(scene)) != 1):
        raise Refusal("ambiguous_name", "Say whose roll it is, as in `Brick: initiative 14`.")
    return fighter


DIRECTIVES = (
    Directive(
        "order",
        "order NAME first|last|before OTHER|after OTHER",
        "Moves a fighter in the order, until initiative is next rolled.",
        _order,
    ),
    Directive(
        "initiative",
        "initiative N",
        "Hands in what a real die shows, before any bonus, for the next round's initiative.",
        _initiative,
        THE_TABLE,
        takes_actor=True,
    ),
)
