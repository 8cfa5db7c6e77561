"""The base of a scene: the state so far, the events that led to it, and who is in it."""

import dataclasses
from collections.abc import Callable, Iterator
from functools import lru_cache, partial, wraps
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple, cast
from weakref import proxy

from msgspec.structs import replace

from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.sheets.keys import Key, Note
from slugfest_domain.language.names import Names
from slugfest_domain.model import events as ev
from slugfest_domain.model.fold import FOLDS
from slugfest_domain.model.limits import Limits
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Encounter, Id, Secret, Value
from slugfest_domain.model.terrain import is_in_place
from slugfest_domain.model.visibility import GM_ONLY, MENTION, Audience, presence_secret

if TYPE_CHECKING:
    from slugfest_domain.engine.ruleset import Ruleset

T = TypeVar("T")
V = TypeVar("V", bound=Value)
S = TypeVar("S", bound="Recorder")
Args = TypeVarTuple("Args")

_WORK_OF_AN_EVENT = 30
_STIRS = frozenset(
    {
        ev.Added,
        ev.Moved,
        ev.ItemTaken,
        ev.ItemDropped,
        ev.ConditionSet,
        ev.ConditionCleared,
        ev.SheetChanged,
        ev.StatusChanged,
        ev.TerrainChanged,
    }
)


@lru_cache(maxsize=64)
def _with_units(limits: Limits, units: tuple[str, ...]) -> Limits:
    return dataclasses.replace(limits, damage_units=units)


class Recorder:
    offers_lost_turns = False
    """While it is set, a fighter whose turns a condition counts is ready, so that the game says when one would come."""

    def __init__(self, state: Encounter, ruleset: "Ruleset", sender: Audience, rng: Random, limits: Limits) -> None:
        self.state = state
        self.ruleset = ruleset
        self.sender = sender
        self.rng = rng
        self.limits = _with_units(limits, ruleset.damage_units)
        self.events: list[ev.Event] = []
        self.stirred: list[ev.Event] = []
        """The events that could lead to a fall or a breach, until those have been looked for."""
        self.move_secret: Secret = ()
        """Hides the rolls and lines of a move by or against a hidden thing, though they may not name it."""
        self._handles: dict[Id, Thing] = {}
        self._names: tuple[Encounter, Names] | None = None
        self._memo: tuple[Encounter, dict[object, Any]] | None = None
        self._work_left = limits.work

    def emit(self, event: ev.Event) -> None:
        """Records an event and applies it at once, so the next line of a rule sees its effect."""
        if self.move_secret and isinstance(event, ev.Rolled | ev.Reckoned | ev.Told):
            event = replace(event, secret=event.secret + self.move_secret)
        if fold := FOLDS[kind := type(event)]:
            self.state = fold(self.state, event)
            if kind in _STIRS:
                self.stirred.append(event)
        self.events.append(event)
        self._work_left -= _WORK_OF_AN_EVENT + len(self.state.things) // 200
        if self._work_left < 0:
            self.charge_work(0)

    def charge_work(self, work: int) -> None:
        """Counts work against `Limits.work`. A server keeps a command with a high count off its event loop."""
        self._work_left -= work
        if self._work_left < 0:
            raise Refusal("too_large", "That is too much for one command. Try it with fewer lines, targets or dice.")

    def close(self) -> None:
        """Handles point back at their scene. Letting go of them frees it at once, with no garbage collection."""
        self._handles.clear()
        self._memo = None

    # Who is here

    def thing(self, id: Id) -> Thing:
        return self._handles.get(id) or self._handles.setdefault(id, Thing(self, id))

    def find(self, id: Id | None) -> Thing | None:
        """The thing with this id, if it is still in the encounter."""
        if id is None or id not in self.state.things:
            return None
        return self._handles.get(id) or self.thing(id)

    @property
    def things(self) -> list[Thing]:
        """Fighters and props in the order added, hidden ones too."""
        return [self.thing(id) for id, entity in self.state.things.items() if entity.category != "ability"]

    @property
    def fighters(self) -> list[Thing]:
        """Those in the fight, in the order added. A hidden fighter is not in it yet."""
        return _fighters(self).copy()

    @property
    def props(self) -> list[Thing]:
        """Without the sections of walls."""
        return _props(self).copy()

    @property
    def order(self) -> Iterator[Thing]:
        return map(self.thing, self.state.order)

    def opponents(self, fighter: Thing) -> list[Thing]:
        """Those still standing."""
        return _opponents(self, fighter).copy()

    def names(self) -> Names:
        if self._names is None or self._names[0].things is not self.state.things:
            self.charge_work(len(self.state.things) // 3)
            self._names = self.state, Names.seen_by(self.sender, self.state)
            if self.state.terrain is not None:
                self._names[1].others = partial(self.ruleset.section_named, proxy(self))
        return self._names[1]

    # Options and notes

    def option(self, key: Key[T]) -> T:
        return key.value_in(self.state.options)  # type: ignore[return-value]

    def recall(self, note: Note[V]) -> V:
        return cast(V, (self.state.clock if note.shown else self.state.notes).get(note.name, note.default))

    def note(self, note: Note[V], value: V, on: Thing | None = None) -> None:
        """Remembers a value on a thing, or on the encounter. An id in a note is forgotten when its thing is removed."""
        if value != (self.recall(note) if on is None else on.recall(note)):
            kept = None if value == note.default else value
            self.emit(ev.Noted(note.name, kept, on.id if on else None, note.shown))

    # Secrets and words

    def secret_for(self, *things: Thing | None) -> Secret:
        """Who may see an event that names these things."""
        secret: Secret = ()
        for thing in things:
            if thing is not None and ((entity := self.state.things[thing.id]).hidden or entity.holder):
                secret += presence_secret(self.state, entity)
        return secret

    def secret_for_text(self, template: str) -> Secret:
        secret: Secret = ()
        for id in MENTION.findall(template) if "{@" in template else ():
            if (entity := self.state.things.get(id)) and (entity.hidden or entity.holder):
                secret += presence_secret(self.state, entity)
        return secret

    def knows(self, thing: Thing) -> bool:
        """Whether a refusal may quote this thing's sheet to the sender."""
        return self.sender.may_see(thing.secret)

    def tell(self, text: str, *, aside: str = "", about: Thing | None = None) -> None:
        """Adds a line to the story. The aside is for those who may read the sheet that it is `about`, or for the GM."""
        self.emit(ev.Told(text, aside, self._private(aside, about) if aside else (), secret=self.secret_for_text(text)))

    def confide(self, text: str, about: Thing | None = None) -> None:
        """A whole line for those who may read that sheet, or for the GM alone."""
        self.emit(ev.Told(text, secret=self._private(text, about)))

    def rule(self, text: str, *, aside: str = "", about: Thing | None = None, secret: Secret = ()) -> None:
        """Logs that a person, and not the rules, decided something."""
        private = self._private(aside, about) if aside else ()
        self.emit(ev.Ruled(text, aside, private, secret=secret + self.secret_for_text(text)))

    def _private(self, text: str, about: Thing | None) -> Secret:
        return (about.secret if about else GM_ONLY) + self.secret_for_text(text)


def per_state(work: Callable[[S, *Args], T]) -> Callable[[S, *Args], T]:
    """Keeps each result until the scene's state changes, since weighing acts asks the same things again and again.

    The function may read only the state and its arguments: no dice, and not the prompt. Its callers share the result.
    """

    @wraps(work)
    def remembered(scene: S, *args: *Args) -> T:
        if scene._memo is None or scene._memo[0] is not scene.state:
            scene._memo = scene.state, {}
        results, key = scene._memo[1], (work, args)
        if key not in results:
            results[key] = work(scene, *args)
        return results[key]  # type: ignore[no-any-return]

    return remembered


@per_state
def _fighters(scene: Recorder) -> list[Thing]:
    return [scene.thing(id) for id, it in scene.state.things.items() if it.category == "fighter" and not it.hidden]


@per_state
def _props(scene: Recorder) -> list[Thing]:
    state = scene.state
    props = (it for it in state.things.values() if it.category == "prop")
    return [scene.thing(it.id) for it in props if not (presence_secret(state, it) or is_in_place(state, it))]


@per_state
def _opponents(scene: Recorder, fighter: Thing) -> list[Thing]:
    return [other for other in _fighters(scene) if fighter.opposes(other) and not other.is_down]
