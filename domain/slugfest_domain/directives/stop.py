"""`stop`: a fighter ends a condition that they are paying for."""

from slugfest_domain.commands.authorize import actor_of
from slugfest_domain.commands.directive import THE_TABLE, Call, Directive
from slugfest_domain.engine.moves.conditions import FAIL, GRANTS, INFLICTS
from slugfest_domain.engine.moves.upkeep import Upkeep, kept_up_by
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.language.text import folded, listed
from slugfest_domain.model.refusals import Refusal


def _stop(scene: Scene, call: Call) -> None:
    typed = folded(call.begin(scene, values=False).text)
    user = actor_of(scene, call.sentence)
    if not scene.sender.may_command(user.id):
        raise scene.command.objections[-1]  # Looking further would tell a player another fighter's abilities.
    if call.sentence.actor is None and not kept_up_by(scene, user):
        own = (each for each in scene.fighters if scene.sender.may_command(each.id))
        users = [each for each in own if any(typed in _names(it) for it in kept_up_by(scene, each))]
        user = users[0] if len(users) == 1 else user
    upkeeps = kept_up_by(scene, user)
    meant = [each for each in upkeeps if typed in _names(each)]
    meant = meant or [each for each in upkeeps if folded(each.name).startswith(typed)]
    if not meant:
        known = listed(each.name for each in upkeeps) or "nothing"
        raise Refusal("against_rules", f"{user} pays no upkeep for “{typed[:40]}”, and is keeping up: {known}.")
    if len(meant) > 1 and typed not in _names(meant[0]):
        raise Refusal("ambiguous_name", f"Say which to stop: {listed(each.name for each in meant)}.")
    for upkeep in meant:
        scene.confide(f"{user} stops {upkeep.gear or upkeep.condition}.", about=user)
        upkeep.stop(scene)


def _names(upkeep: Upkeep) -> list[str]:
    if (gear := upkeep.gear) is None:
        return [upkeep.condition]
    conditions = (gear.get(key) for key in (GRANTS, INFLICTS, FAIL))
    return [folded(upkeep.name), f"@{gear.id}", *filter(None, conditions)]


DIRECTIVES = (
    Directive(
        "stop",
        "stop NAME",
        "Ends an ability or a condition for which the fighter pays upkeep. It is free, and can be done at any time.",
        _stop,
        THE_TABLE,
        takes_actor=True,
    ),
)
