import pytest

from tests.support.servers import running


@pytest.fixture
async def server(tmp_path):
    async with running(tmp_path) as server:
        yield server
