"""Who may give a command, and for which fighter."""

from slugfest_domain.commands.directive import THE_TABLE, Directive
from slugfest_domain.engine.moves.validation import not_running
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.sheets.common_keys import TRUST
from slugfest_domain.language.sentence import Sentence
from slugfest_domain.model.refusals import Refusal


def authorize(scene: Scene, sentence: Sentence, directive: Directive | None) -> None:
    """Whether the sender may use this verb at all. Without a directive, it is a move."""
    role = scene.sender.role
    if role not in (directive.roles if directive else THE_TABLE):
        why = "A spectator can only watch." if role == "spectator" else f"Only the GM can `{sentence.verb}`."
        raise Refusal("not_allowed", why)
    if sentence.actor is not None:
        try:
            scene.names().find(sentence.actor, ("fighter",))
        except Refusal as refusal:
            scene.command.objections.append(refusal)
        if directive and not directive.takes_actor:
            raise directive.misuse(f"`{directive.verb}` takes no actor.")
    if directive and directive.needs_trust and role != "gm" and not scene.option(TRUST):
        raise Refusal("not_allowed", f"Only the GM can `{directive.verb}`, unless `option trust=yes` is set.")


def vet_control(scene: Scene, fighter: Thing) -> None:
    """Objects, without stopping the search for a wrong name, which would come first."""
    if not scene.sender.may_command(fighter.id):
        mine = [str(thing) for thing in own_fighters(scene)]
        hint = f"You control {', '.join(mine)}." if mine else "Your link controls nobody."
        scene.command.objections.append(Refusal("not_allowed", f"{fighter} is not yours to command. {hint}"))


def vet_own(scene: Scene, thing: Thing) -> None:
    """A trusted player may correct their own fighters and what those hold, and nothing else."""
    owner = thing.holder if thing.is_prop and thing.holder else thing
    if not scene.sender.may_command(owner.id):
        raise Refusal("not_allowed", f"{thing} is not yours to change.")


def own_fighters(scene: Scene) -> list[Thing]:
    controlled = (scene.find(id) for id in sorted(scene.sender.controls))
    return [thing for thing in controlled if thing is not None]


def fighters_up(scene: Scene) -> list[Thing]:
    """Whoever is prompted, and whoever has the turn."""
    prompt, turn = scene.state.prompt, scene.state.turn
    up = [scene.thing(prompt.who)] if prompt and prompt.who != turn else []
    return [*up, scene.thing(turn)] if turn else up


def named_actor(scene: Scene, name: str) -> Thing:
    fighter = scene.thing(scene.names().fighter(name).id)
    vet_control(scene, fighter)
    return fighter


def find_actor(scene: Scene, sentence: Sentence) -> Thing | None:
    """The one named; else whoever is up, if that is one of the sender's; else the sender's own."""
    if sentence.actor is not None:
        return named_actor(scene, sentence.actor)
    for fighter in fighters_up(scene):
        if scene.sender.may_command(fighter.id):
            return fighter
    return next(iter(own_fighters(scene)), None)


def actor_of(scene: Scene, sentence: Sentence) -> Thing:
    if actor := find_actor(scene, sentence):
        return actor
    if scene.sender.role != "gm":
        raise Refusal("not_allowed", "Your link controls no fighter. Ask the GM for one that does.")
    raise Refusal("not_your_turn", not_running(scene) or "Nobody is able to take a turn.")


def vet_bonus(scene: Scene, bonus: int) -> None:
    if bonus and scene.sender.role != "gm" and not scene.option(TRUST):
        scene.command.objections.append(
            Refusal("not_allowed", "Only the GM gives bonus=, unless `option trust=yes` is set.")
        )
