import pytest

from tests.support.servers import running
from tests.support.tables import BRAWL, Table


@pytest.fixture
async def server(tmp_path, redis_url):
    async with running(tmp_path, redis_url) as server:
        yield server


@pytest.fixture
async def other_node(tmp_path, redis_url):
    async with running(tmp_path, redis_url) as server:
        yield server


@pytest.fixture
async def table(server):
    """Brick against Thug, started, on Brick's turn."""
    async with Table(server, BRAWL) as table:
        yield table


@pytest.fixture(params=["sqlite", "redis"])
def either_store(request):
    """What to pass as `redis`, for each of the two stores."""
    return request.getfixturevalue("redis_url") if request.param == "redis" else None
