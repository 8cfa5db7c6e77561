"""Whole encounters that come and go: forks, imports, restores and deletion."""

import structlog

from slugfest_domain import Command, Refusal
from slugfest_domain.directives.pause import needs_pausing
from slugfest_events import EncounterExists, Journal, NoSuchEntry
from slugfest_events.archives import copies
from slugfest_events.archives.layout import BadArchive
from slugfest_protocol import archives as wire
from slugfest_server.handlers.base import require_encounter
from slugfest_server.rooms.openings import opening
from slugfest_server.rooms.seats import new_encounter_id, new_seat
from slugfest_server.session import Session

# Room in an upload for all but its data, with an id whose every character needs escaping.
UPLOAD_ENVELOPE_BYTES = 512

log = structlog.get_logger()


async def fork(session: Session, request: wire.ForkRequest) -> wire.Copied:
    journal, node = await session.require_gm("fork an encounter").room.latest(), session.node
    at = request.at or journal.seq
    if at > journal.seq:
        raise NoSuchEntry(at, journal.seq)
    asked = (journal.encounter, session.require_member().seat.id, request.at, request.keep_seats)
    encounter, gm_token, spectator_token, seats = opening(node.host_key, request.nonce, *asked)
    if (made := await node.store.listing(encounter)) is None:
        kept = await node.store.seats(journal.encounter) if request.keep_seats else []
        made = await copies.fork(node.store, journal.encounter, at, encounter, [*seats, *kept])
        log.info("forked an encounter", encounter=made.id, parent=journal.encounter, at=at)
    seq = await _pause(session, encounter, seats[0].id) if request.paused else made.seq
    return wire.Copied(request.id, made.id, seq, gm_token, spectator_token, node.address.url)


async def _pause(session: Session, encounter: str, seat: str) -> int:
    """Nobody has a link to the encounter yet, so nothing has been played. Gives its last `seq`."""
    journal = await Journal.load(session.node.store, encounter)
    try:
        if needs_pausing(journal.state):
            await journal.submit(Command("pause"), seat=seat, command_id="pause the fork")
        return journal.seq
    finally:
        await journal.close()


async def begin_import(session: Session, request: wire.ImportRequest) -> wire.Ready:
    session.require_host(request.key)
    await session.drop_upload()
    check_size(session, request.size)
    session.upload = copies.Intake(session.node.store, None if request.restore else new_encounter_id())
    return ready(session, request.id)


async def upload(session: Session, request: wire.UploadRequest) -> wire.Ready | wire.Copied:
    intake = session.upload
    if intake is None:
        raise Refusal("not_allowed", "No import is under way on this connection. Start one with import.")
    goes_on = False
    try:
        check_size(session, intake.size + len(request.data))
        await intake.feed(request.data)
        goes_on = not request.last
        return ready(session, request.id) if goes_on else await finish(session, request.id, intake)
    except (BadArchive, EncounterExists) as error:
        raise Refusal("bad_command", f"{error} Nothing was imported.") from None
    finally:
        if not goes_on:
            await session.drop_upload()


async def finish(session: Session, reply_to: str, intake: copies.Intake) -> wire.Copied:
    if intake.is_restore:
        made = await intake.finish()
        log.info("restored an encounter", encounter=made.id)
        return wire.Copied(reply_to, made.id, made.seq)
    (gm, gm_token), (spectator, spectator_token) = new_seat("gm"), new_seat("spectator")
    made = await intake.finish([gm, spectator])
    log.info("imported an encounter", encounter=made.id)
    return wire.Copied(reply_to, made.id, made.seq, gm_token, spectator_token, session.node.address.url)


def ready(session: Session, reply_to: str) -> wire.Ready:
    base64_groups = (session.node.settings.max_frame_bytes - UPLOAD_ENVELOPE_BYTES) // 4
    return wire.Ready(reply_to, 3 * max(base64_groups, 1))


def check_size(session: Session, size: int) -> None:
    if size > (most := session.node.settings.max_archive_bytes):
        raise Refusal(
            "too_large", f"This server takes archives of up to {most:,} bytes. Raise SLUGFEST_MAX_ARCHIVE_BYTES."
        )


async def delete(session: Session, request: wire.DeleteRequest) -> wire.Deleted:
    session.require_host(request.key)
    await require_encounter(session, request.encounter)
    if request.confirm != request.encounter:
        raise Refusal("bad_command", "Deleting cannot be undone. To confirm it, repeat the encounter's id in confirm.")
    await session.node.store.delete(request.encounter)
    log.info("deleted an encounter", encounter=request.encounter)
    return wire.Deleted(request.id)
