"""Bugs to patch into the nodes, to show that the harness can fail."""

from slugfest_events import OutcomeUnknown, RedisStore, StoreUnavailable
from slugfest_events.log.alarms import NoAlarms


def assumes_failure():
    """An append with no reply is reported as not stored."""
    _on_unknown_outcome(StoreUnavailable("No reply."))


def assumes_success():
    """An append with no reply is acknowledged."""
    _on_unknown_outcome(None)


def forgets_alarms():
    """A deadline is kept only while its room is in memory."""
    RedisStore.alarms = NoAlarms()


def _on_unknown_outcome(error):
    append = RedisStore.append

    async def guess(store, encounter, sealed):
        try:
            return await append(store, encounter, sealed)
        except OutcomeUnknown:
            if error:
                raise error from None
            return "stored", sealed.entry.seq

    RedisStore.append = guess


PLANTS = {plant.__name__: plant for plant in (assumes_failure, assumes_success, forgets_alarms)}
