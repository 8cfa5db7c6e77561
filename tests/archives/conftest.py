import pytest

from tests.clients.conftest import environment, slugfest  # noqa: F401
from tests.server.conftest import either_store  # noqa: F401
from tests.support.servers import running


@pytest.fixture
async def server(tmp_path, either_store):  # noqa: F811
    """On each store in turn, with pieces so small that every file takes several."""
    async with running(tmp_path / "data", either_store, max_frame_bytes=2048, max_download_bytes=1001) as server:
        yield server


@pytest.fixture
async def one_server(tmp_path):
    async with running(tmp_path / "data") as server:
        yield server
