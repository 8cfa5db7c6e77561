"""An encounter rebuilt from only what a player sees, so that nothing worked out from it can give a secret away."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from slugfest_domain.engine.roster import edits
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.steps import ids_in
from slugfest_domain.model.limits import DEFAULT_LIMITS
from slugfest_domain.model.state import Agenda, Category, Condition, Encounter, Entity, Id, Pending, PresetRolls, Value
from slugfest_domain.model.terrain import without_secrets
from slugfest_domain.model.visibility import GM, presence_secret, sheet_secret
from slugfest_domain.registry import ruleset_named


def redacted(scene: Scene) -> tuple[Encounter, frozenset[Id]]:
    """The state as the sender knows it, and the things in it that are stand-ins with a default sheet.

    Each field is let in by name. Of the work that waits, only a prompt for one of their own fighters is kept.
    """
    state, sender = scene.state, scene.sender
    if sender.role == "gm":
        return state, frozenset()
    prompt = state.prompt if state.prompt and sender.may_command(state.prompt.who) else None
    agenda = _own_prompt(scene) if prompt else Agenda()
    readable = {id for id, entity in state.things.items() if sender.may_see(sheet_secret(state, entity))}
    seen = readable | {
        id
        for id, entity in state.things.items()
        if entity.category != "ability" and sender.may_see(presence_secret(state, entity))
    }
    unseen = state.things.keys() - seen
    options, categories = tuple(state.options.items()), {each.category for each in state.things.values()}
    blanks = {category: _blank(state.ruleset, options, category) for category in categories}
    things = {
        id: _in_sight(entity if id in readable else _stand_in(scene, entity, blanks[entity.category]), unseen)
        for id, entity in state.things.items()
        if id in seen
    }
    # The sender's own prompt may be about an ability that they cannot read, or an attacker whom they cannot see.
    for id in sorted(unseen.intersection(ids_in(scene.prompt if prompt else None))):
        things[id] = replace(blanks[state.things[id].category], id=id, hidden=True)
    known = Encounter(
        seq=state.seq,
        ruleset=state.ruleset,
        unit=state.unit,
        status=state.status,
        options=state.options,
        things=things,
        round=state.round,
        order=state.order,
        turn=state.turn,
        acted=tuple(id for id in state.acted if id in seen),
        clock=state.clock,
        prompt=prompt,
        agenda=agenda,
        moment=state.moment,
        terrain=state.terrain and without_secrets(state.terrain),
        sight=state.sight,
    )
    return known, frozenset(things.keys() - readable)


def _own_prompt(scene: Scene) -> Agenda:
    """With the dice that have been thrown in the open, and none that are waiting to be."""
    step: Pending = scene.state.agenda.steps[-1]
    preset = scene.preset_by_exchange.get(step.exchange) or PresetRolls(step.exchange)
    thrown = tuple(roll for roll in preset.rolls if roll.reusable and not scene.secret_for(scene.find(roll.who)))
    edges = tuple(edge for edge in preset.edges if scene.sender.may_see(edge.term.secret))
    return Agenda((step,), (PresetRolls(step.exchange, thrown, edges),))


@lru_cache(maxsize=256)
def _blank(ruleset: str, options: tuple[tuple[str, Value], ...], category: Category) -> Entity:
    apart = Scene(
        Encounter(ruleset=ruleset, options=dict(options)), ruleset_named(ruleset), GM, Random(0), DEFAULT_LIMITS
    )
    return edits.create(apart, edits.newcomers(apart, ["something"], category)[0], {}).entity


def _stand_in(scene: Scene, entity: Entity, blank: Entity) -> Entity:
    return replace(
        blank,
        id=entity.id,
        name=entity.name,
        conditions=dict.fromkeys(entity.conditions, Condition(imposed=True)),
        # A note that names the player's own fighter, such as who has them in a hold, is no news to that player.
        notes={key: value for key, value in entity.notes.items() if value in scene.sender.controls},
        position=entity.position,
        elevation=entity.elevation,
        holder=entity.holder,
        holding=entity.holding,
        actions_left=entity.actions_left,
        actions_owed=entity.actions_owed,
        side=entity.side,
        away=entity.away,
        unseen=entity.unseen,
        last_seen=entity.last_seen,
    )


def _in_sight(entity: Entity, unseen: set[Id]) -> Entity:
    return replace(
        entity,
        sheet=_without(entity.sheet, unseen),
        derived=_without(entity.derived, unseen),
        notes=_without(entity.notes, unseen),
        holder=None if entity.holder in unseen else entity.holder,
        holding=tuple(id for id in entity.holding if id not in unseen),
        abilities=tuple(id for id in entity.abilities if id not in unseen),
    )


def _without(values: Mapping[str, Value], unseen: set[Id]) -> dict[str, Value]:
    return {
        key: tuple(part for part in value if part not in unseen) if isinstance(value, tuple) else value
        for key, value in values.items()
        if value not in unseen
    }
