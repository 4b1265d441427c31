import pytest

from eights_client.net.local_client import LocalClient
from tests.support.servers import running


@pytest.fixture
async def server(tmp_path):
    async with running(tmp_path) as server:
        yield server


@pytest.fixture
async def client():
    async with LocalClient() as client:
        yield client
