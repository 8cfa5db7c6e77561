"""`hand over`, `note` and `skill`: what a player may do with their own fighter without asking the GM."""

from slugfest_domain.commands.authorize import actor_of, own_fighters, vet_own
from slugfest_domain.commands.directive import THE_TABLE, Call, Directive, moves_by_verb
from slugfest_domain.commands.parse_setup import GIVING
from slugfest_domain.engine.moves.move import Act
from slugfest_domain.engine.moves.slots import fill_slots
from slugfest_domain.engine.roster import edits
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.model.refusals import Refusal


def _hand_over(scene: Scene, call: Call) -> None:
    filled = fill_slots(GIVING, call.begin(scene, values=False).words, scene.names, call.directive.usage)
    if len(filled) < len(GIVING):
        raise call.misuse()
    item, taker = scene.thing(filled["using"]), scene.thing(filled["aimed_at"])
    if not item.is_prop or (giver := item.holder) is None:
        raise Refusal("against_rules", f"{item} is not an item in somebody's hands.")
    vet_own(scene, item)
    if prompt := scene.prompt:
        raise Refusal("not_your_turn", f"{prompt.who} must answer first.")
    if giver is taker or not taker.is_fighter or giver.is_down or taker.is_down:
        raise Refusal("against_rules", "An item passes between two fighters who are both standing.")
    _vet_hands(scene, giver, item, taker)
    scene.take(taker, item)
    scene.tell(f"{giver} hands {item} to {taker}.")


def _vet_hands(scene: Scene, giver: Thing, item: Thing, taker: Thing) -> None:
    """The game's own rules for dropping it and picking it up apply. Distance counts only while the fight is on."""
    for verb, fighter in (("drop", giver), ("pick up", taker)):
        for move in moves_by_verb(scene.ruleset).get(verb, [])[:1]:
            for check in move.checks:
                for refusal in check(scene, Act(verb, fighter, using=item)):
                    if refusal.code != "out_of_range" or scene.state.status == "running":
                        raise refusal
        scene.drop(item, how="")


def _write(scene: Scene, call: Call) -> None:
    family = call.directive.verb
    name, colon, text = (part.strip() for part in call.sentence.rest.partition(":"))
    if not (name and colon):
        raise call.misuse()
    if call.sentence.actor is None and len(own_fighters(scene)) != 1:
        raise call.misuse(f"Say whose {family} it is, as in `Brick: {family} …`.")
    fighter, keys = actor_of(scene, call.sentence), scene.ruleset.fighter_set
    key, sheet = keys.known(f"{family}.{name}").name, fighter.entity.sheet
    if key not in sheet and not text:
        raise Refusal("unknown_name", f"{fighter} has no such {family} to remove.")
    scene.undo.open_exchange()
    edits.edit(scene, fighter, {**edits.read_sheet(scene, keys, {key: text})} if text else {key: None})
    scene.confide(f"{fighter} {'writes down' if text else 'crosses out'} a {family}.", about=fighter)


DIRECTIVES = (
    Directive("hand over", "hand over ITEM to NAME", "Passes an item to another fighter.", _hand_over, THE_TABLE),
    Directive("note", "note NAME: [TEXT]", "Keeps a note on your sheet, or removes it.", _write, THE_TABLE, True),
    Directive("skill", "skill NAME: [LEVEL]", "Keeps a skill on your sheet, or removes it.", _write, THE_TABLE, True),
)
