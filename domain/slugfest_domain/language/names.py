"""From a typed name to the thing it means, among those that the sender can see."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from operator import attrgetter

from slugfest_domain.language.text import did_you_mean, folded, listed
from slugfest_domain.model.refusals import Refusal, read_each
from slugfest_domain.model.state import Category, Encounter, Entity, Id
from slugfest_domain.model.visibility import GM, Audience, as_seen

ANYTHING: tuple[Category, ...] = ("fighter", "prop")

_name = attrgetter("name")


class Names:
    others: Callable[[str], Entity | None] = staticmethod(lambda name: None)
    """Finds by its exact name what is not a thing until it is named: a section of wall."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self._entities = known = list(entities)
        self._by_name = dict(zip(map(folded, map(_name, known)), known, strict=True))

    @classmethod
    def seen_by(cls, audience: Audience, state: Encounter) -> "Names":
        """Abilities are left out: their names are unique only to their owner."""
        is_gm = audience.role == "gm"
        seen = [
            as_seen(state, it, audience) if (it.hidden or it.holder or it.unseen) and not is_gm else it
            for it in state.things.values()
            if it.category != "ability"
        ]
        return cls(filter(None, seen))

    def __iter__(self) -> Iterator[Entity]:
        return iter(self._by_name.values())

    def exact(self, name: str) -> Entity | None:
        if name.startswith("@"):
            return self._by_id.get(name[1:].casefold()) or self.others(name)
        return self._by_name.get(folded(name)) or self.others(name)

    @cached_property
    def _by_id(self) -> dict[Id, Entity]:
        return {entity.id: entity for entity in self._entities}

    def find(self, name: str, among: tuple[Category, ...] = ANYTHING) -> Entity:
        """An exact name, else a unique prefix, by preference of one of these categories. A near miss is refused."""
        if entity := self.exact(name):
            return entity
        prefix = folded(name)
        starting = [entity for key, entity in self._by_name.items() if _begins(key, prefix)]
        matches = [entity for entity in starting if entity.category in among] or starting
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise Refusal("ambiguous_name", f"“{name}” could be {listed(entity.name for entity in matches)}.")
        known = [entity.name for entity in self._by_name.values() if entity.category in among]
        hint = did_you_mean(name, known) or (f" Choose from: {listed(known)}." if known else "")
        raise Refusal("unknown_name", f"Nothing here is called “{name}”.{hint}")

    def fighter(self, name: str) -> Entity:
        entity = self.find(name, ("fighter",))
        if entity.category != "fighter":
            raise Refusal("against_rules", f"{entity.name} is not a fighter.")
        return entity

    def find_each(self, names: str) -> list[Entity]:
        """A list with commas, without repeats. A name may hold one comma. `Grunt*` or a side stands for many."""
        pieces = [piece for piece in names.split(",") if piece.strip()]
        if not pieces:
            raise Refusal("bad_command", "Name at least one, with commas between them: Ann,Bob")
        groups = read_each(self._group, self._rejoined(pieces), stop_at="unknown_name")
        return list({entity.id: entity for group in groups for entity in group}.values())

    def _rejoined(self, pieces: list[str]) -> Iterator[str]:
        while pieces:
            count = 2 if len(pieces) > 1 and self.exact(",".join(pieces[:2]).strip()) else 1
            yield ",".join(pieces[:count]).strip()
            del pieces[:count]

    def _group(self, name: str) -> list[Entity]:
        if entity := self.exact(name):
            return [entity]
        fighters = [each for each in self if each.category == "fighter"]
        if name.endswith("*"):
            members = [each for each in fighters if folded(each.name).startswith(folded(name[:-1]))]
        else:
            members = [each for each in fighters if folded(each.side) == folded(name)]
        return members or [self.find(name.removesuffix("*"))]


def _begins(name: str, prefix: str) -> bool:
    """A prefix never splits a number: Thug 1 may have left the fight, and is not Thug 10."""
    if not (prefix and name.startswith(prefix)):
        return False
    return not (prefix[-1].isdecimal() and name[len(prefix) : len(prefix) + 1].isdecimal())


def find_fighter(state: Encounter, name: str) -> Id:
    """The id of the fighter whom the GM means by this name. Raises `Refusal` if there is not exactly one."""
    return Names.seen_by(GM, state).fighter(name.strip()).id
