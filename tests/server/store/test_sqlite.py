import sqlite3
import sys
from contextlib import closing

import pytest

from eights_server.store.base import Change, FolderInUse, StoreError
from eights_server.store.sqlite import FILE_NAME, SqliteStore


async def opened(folder):
    store = SqliteStore(folder)
    await store.open("ws://node")
    return store


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
async def test_the_files_are_private(tmp_path):
    store = await opened(tmp_path / "data")
    await store.commit([Change("ROOM", snapshot=b"cards")], now=1)
    paths = [tmp_path / "data", *(tmp_path / "data").iterdir()]

    assert [path.stat().st_mode & 0o077 for path in paths] == [0, 0, 0]
    await store.close()


async def test_two_servers_cannot_share_a_folder_new_or_old(tmp_path):
    for _ in range(2):
        first = await opened(tmp_path)
        with pytest.raises(FolderInUse, match="Another server is using"):
            await opened(tmp_path)
        await first.close()


async def test_a_newer_or_damaged_file_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(StoreError, match="a newer version"):
        await opened(tmp_path)

    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 100)
    with pytest.raises(StoreError, match="not a database"):
        await opened(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == b"not a database" * 100
