"""The steps that wait their turn to run. A rule only adds to them, with `scene.then`; the engine runs them."""

from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct

from slugfest_domain.engine.scene.rolls import Rolling
from slugfest_domain.engine.scene.steps import Step, ids_in, pack, unpack
from slugfest_domain.model import events as ev
from slugfest_domain.model.state import Agenda, Id, Secret


class Task(Struct):
    step: Step
    exchange: int
    asked: bool = False
    move_secret: Secret = ()


class OpenAgenda:
    """The state's `Agenda`, unpacked for the length of one command."""

    def __init__(self, scene: Rolling) -> None:
        self._scene = scene
        self.scheduled: list[Task] = []
        if not scene.state.agenda.steps:
            self.stack = []

    def reset(self, tasks: Iterable[Task] | None = None) -> None:
        """Starts again from these tasks, or from those in the scene's state."""
        if tasks is not None:
            self.stack = list(tasks)
        else:
            vars(self).pop("stack", None)
        self.scheduled = []

    @cached_property
    def stack(self) -> list[Task]:
        """Unpacked on first use, so that `undo` works even on a step that this version cannot read."""
        return [Task(unpack(step, self._scene), step.exchange, step.asked) for step in self._scene.state.agenda.steps]

    def top(self) -> Task | None:
        if self.scheduled:
            self.stack.extend(reversed(self.scheduled))
            self.scheduled = []
        return stack[-1] if (stack := self.stack) else None

    def drop_steps_about(self, id: Id) -> None:
        self.stack[:] = [task for task in self.stack if id not in ids_in(task.step)]

    def save(self) -> None:
        """Puts what still waits into the state. Typed rolls end with their exchange."""
        scene = self._scene
        if not (self.stack or scene.state.agenda.steps):
            return
        steps = tuple(pack(task.step, task.exchange, task.asked) for task in self.stack)
        waiting = {task.exchange for task in self.stack}
        agenda = Agenda(steps, tuple(each for each in scene.preset_by_exchange.values() if each.exchange in waiting))
        if agenda != scene.state.agenda:
            scene.emit(ev.AgendaSet(agenda))
