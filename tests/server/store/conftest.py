import pytest

from eights_server.store.sqlite import SqliteStore


@pytest.fixture
async def opened():
    """Opens SQLite stores, and closes those that the test leaves open."""
    stores = []

    async def open_store(folder, **options):
        store = SqliteStore(folder, **options)
        await store.open("ws://node")
        stores.append(store)
        return store

    yield open_store
    for store in stores:
        await store.close()
