"""A test that asks for `store`, `node` or `backend` runs on both engines."""

import pytest

from tests.events.logs import RedisBackend, SqliteBackend


@pytest.fixture(params=["redis", "sqlite"])
def backend(request, tmp_path):
    if request.param == "sqlite":
        return SqliteBackend(tmp_path / "slugfest.db")
    request.getfixturevalue("redis_url")
    return RedisBackend(request.getfixturevalue("shared_redis"))


@pytest.fixture
async def node(backend):
    """Opens one more store on the same data, as another server process would."""
    stores = []

    async def open_store():
        stores.append(await backend.open(poll_seconds=0.02))
        return stores[-1]

    yield open_store
    for store in stores:
        await store.close()


@pytest.fixture
async def store(node):
    return await node()
