"""A module for each topic, and in it a function for each request. It returns the reply, or raises a `Refusal`."""

from slugfest_server.handlers import copying, enlisting, exporting, hosting, library, pages, playing, reading, seats
from slugfest_server.handlers.base import Handlers

HANDLERS: Handlers = {
    **copying.HANDLERS,
    **enlisting.HANDLERS,
    **exporting.HANDLERS,
    **hosting.HANDLERS,
    **library.HANDLERS,
    **pages.HANDLERS,
    **playing.HANDLERS,
    **reading.HANDLERS,
    **seats.HANDLERS,
}
