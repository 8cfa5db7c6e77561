"""A fighter, prop or ability as a rule sees it."""

from typing import TYPE_CHECKING, Any, TypeVar

from slugfest_domain.engine.sheets.keys import Key, Note, Stated, Values
from slugfest_domain.engine.space.geometry import Place, distance, separation
from slugfest_domain.engine.space.lines import has_cover
from slugfest_domain.language.forms import unchanged
from slugfest_domain.model.numbers import Exact, stored
from slugfest_domain.model.state import Effect, Encounter, Entity, Factor, Id, Point, Position, Secret, Term, Value
from slugfest_domain.model.terrain import WALL_MARK
from slugfest_domain.model.visibility import mention, sheet_secret

if TYPE_CHECKING:
    from slugfest_domain.engine.ruleset import Ruleset
    from slugfest_domain.engine.scene.recorder import Recorder

T = TypeVar("T")
V = TypeVar("V", bound=Value)

TURN_AWAITED = Note("turn_awaited", False)
"""Some effect ends as this fighter's next turn begins. It spares a search on every turn."""


class Thing(Values):
    """A handle that always reads the latest `Entity` with its id. A scene has one for each id, so `is` compares them.

    In an f-string it gives a mention, which becomes its name for those who may see it.
    A move reads a hundred values through handles, so the commonest readers make no further calls, not even to `cast`.
    """

    __slots__ = ("_scene", "id")

    def __init__(self, scene: "Recorder", id: Id) -> None:
        self._scene = scene
        self.id = id

    def __str__(self) -> str:
        return mention(self.id)

    def __repr__(self) -> str:
        return f"Thing({self.id!r})"

    @property
    def entity(self) -> Entity:
        return self._scene.state.things[self.id]

    @property
    def is_fighter(self) -> bool:
        return self._scene.state.things[self.id].category == "fighter"

    @property
    def is_prop(self) -> bool:
        return self._scene.state.things[self.id].category == "prop"

    @property
    def is_ability(self) -> bool:
        return self._scene.state.things[self.id].category == "ability"

    # Sheet, pools, conditions and notes

    def get(self, key: Key[T]) -> T | None:
        """For a pool, its current value."""
        entity, name = self._scene.state.things[self.id], key.name
        found: Any
        if key.kept_as == "value":
            found = entity.derived[name] if name in entity.derived else entity.sheet.get(name)
            if found is None:
                return key.default
            return found if key.form.load is unchanged else key.form.load(found)
        if key.kept_as == "condition":
            found = name in entity.conditions
        else:
            found = entity.pools[name].value if name in entity.pools else None
        return found  # type: ignore[no-any-return]

    @property
    def powers(self) -> Stated:
        """The sheet, without any key of the game's own that has the name of a common one."""
        sheet, own = self.entity.sheet, self._scene.ruleset.shadowed_keys
        return Stated({name: value for name, value in sheet.items() if name not in own} if own else sheet)

    def states(self, key: Key[T]) -> bool:
        """Whether the sheet gives this derived value itself."""
        return key.name in self._scene.state.things[self.id].sheet

    def maximum(self, pool: Key[int]) -> int:
        return self.entity.pools[pool.name].maximum if pool.name in self.entity.pools else 0

    def has(self, condition: str) -> bool:
        return condition in self._scene.state.things[self.id].conditions

    def effects(self, condition: str) -> tuple[Effect, ...]:
        """One for each source of the condition."""
        found = self._scene.state.things[self.id].conditions.get(condition)
        return found.effects if found else ()

    def recall(self, note: Note[V]) -> V:
        return self._scene.state.things[self.id].notes.get(note.name, note.default)  # type: ignore[return-value]

    @property
    def ruleset(self) -> "Ruleset":
        return self._scene.ruleset

    def option(self, key: Key[T]) -> T:
        return key.value_in(self._scene.state.options)  # type: ignore[return-value]

    # In the fight

    @property
    def actions_left(self) -> int:
        return self._scene.state.things[self.id].actions_left

    @property
    def actions_owed(self) -> int:
        return self._scene.state.things[self.id].actions_owed

    @property
    def side(self) -> str:
        return self._scene.state.things[self.id].side

    @property
    def is_down(self) -> bool:
        return not self._scene.ruleset.down.isdisjoint(self._scene.state.things[self.id].conditions)

    @property
    def is_dead(self) -> bool:
        return not self._scene.ruleset.dead.isdisjoint(self.entity.conditions)

    @property
    def is_ready(self) -> bool:
        """Whether this is a fighter to be given a turn, actions aside."""
        entity = self._scene.state.things[self.id]
        is_skipped = entity.away or (entity.conditions and any(each.skip for each in entity.conditions.values()))
        if not (entity.hidden or is_skipped) and self._scene.ruleset.can_act(self):
            return True
        return self._scene.offers_lost_turns and not entity.hidden and self.has_turns_counted

    @property
    def has_turns_counted(self) -> bool:
        """Whether the end of some condition hangs on this fighter's turns."""
        conditions = self.entity.conditions.values()
        return self.recall(TURN_AWAITED) or any(each.turns for it in conditions for each in it.effects)

    def opposes(self, other: "Thing") -> bool:
        things = self._scene.state.things
        side, theirs = things[self.id].side, things[other.id]
        return other is not self and theirs.category == "fighter" and (not side or side != theirs.side)

    @property
    def holder(self) -> "Thing | None":
        id = self._scene.state.things[self.id].holder
        return None if id is None else self._scene.find(id)

    @property
    def holding(self) -> "list[Thing]":
        ids = self._scene.state.things[self.id].holding
        return list(map(self._scene.thing, ids)) if ids else []

    @property
    def abilities(self) -> "list[Thing]":
        ids = self._scene.state.things[self.id].abilities
        return list(map(self._scene.thing, ids)) if ids else []

    def holds(self, item: "Thing") -> bool:
        """True of its abilities too."""
        return item.entity.holder == self.id

    def is_carried_by(self, other: "Thing") -> bool:
        holder = self.holder
        return holder is not None and (holder is other or holder.is_carried_by(other))

    @property
    def position(self) -> Position | None:
        entity = self._scene.state.things[self.id]
        holder = entity.holder and self.holder
        return holder.position if holder else entity.position

    @property
    def point(self) -> Point | None:
        """Its position and its height."""
        entity = self._scene.state.things[self.id]
        if holder := entity.holder and self.holder:
            return holder.point
        return entity.position and (*entity.position, entity.elevation)

    @property
    def encounter(self) -> Encounter:
        return self._scene.state

    def has_cover_from(self, attacker: "Thing") -> bool:
        """Whether it is half behind something on the map. That hinders shots and throws."""
        return self._scene.state.terrain is not None and has_cover(self, attacker)

    def distance_to(self, other: Place) -> Exact | None:
        """None unless both have a position."""
        if type(other) is Thing and WALL_MARK not in (self.id[0], other.id[0]):
            return (here := self.point) and (there := other.point) and separation(here, there)
        return distance(self, other)

    # Parts of a sum, which only those who may read this sheet see

    @property
    def secret(self) -> Secret:
        """Who may read its sheet. For who may know that it is there, see `scene.secret_for`."""
        state = self._scene.state
        return sheet_secret(state, state.things[self.id])

    def term(self, label: str, value: Exact) -> Term:
        return Term(label, stored(value), self.secret)

    def bonus(self, key: Key[int]) -> Term:
        state = self._scene.state
        return Term(key.name.replace("_", " "), stored(self.get(key) or 0), sheet_secret(state, state.things[self.id]))

    def factor(self, label: str, value: Exact) -> Factor:
        return Factor(label, str(value), self.secret)


def id_of(thing: Thing | None) -> Id | None:
    return None if thing is None else thing.id
