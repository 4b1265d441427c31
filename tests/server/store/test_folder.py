"""Damage is reported and left alone; backups are whole or absent; restoring is safe."""

import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from eights_server.store.base import Change, Saved, StoreError
from eights_server.store.database import Database
from eights_server.store.folder import FILE_NAME, restore

KILLED_V1 = Path(__file__).parents[2] / "stored" / "v1" / "killed"
DAMAGE = {
    "emptied": lambda content: b"",
    "overwritten": lambda content: b"not a database" * 100,
    "cut in its header": lambda content: content[:50],
    "cut in half": lambda content: content[: len(content) // 2],
    "last page zeroed": lambda content: content[:-1024] + bytes(1024),
    "a seat's key changed": lambda content: content.replace(b"ada", b"adb", 1),
    "version 1 without its log": lambda content: (KILLED_V1 / FILE_NAME).read_bytes(),
}


@pytest.fixture
async def folder(tmp_path, opened):
    """A stopped server's folder. Its backup, beside it, is one move behind."""
    store = await opened(tmp_path / "data")
    await store.commit([Change("ROOM", snapshot=b"cards", token_hashes=["ada"])], now=1)
    await store.back_up(tmp_path / "backup")
    await store.commit([Change("ROOM", moves=["7H"])], now=2)
    await store.close()
    return tmp_path / "data"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.stat().st_size}


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_damaged_file_is_neither_opened_nor_restored(folder, opened, damage):
    whole = contents(folder)
    damaged = DAMAGE[damage](whole[FILE_NAME])

    with pytest.raises(StoreError, match=r"Cannot restore.*Nothing was changed"):
        restore(folder, io.BytesIO(damaged))
    assert contents(folder) == whole

    (folder / FILE_NAME).write_bytes(damaged)
    with pytest.raises(StoreError, match=r"Cannot open.*Restore a backup"):
        await opened(folder)
    assert (folder / FILE_NAME).read_bytes() == damaged


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
async def test_a_log_that_has_lost_its_database_is_kept(tmp_path, opened, lose):
    folder = shutil.copytree(KILLED_V1, tmp_path / "data")
    lose(folder / FILE_NAME)
    before = contents(folder)

    with pytest.raises(StoreError, match=r"missing|empty"):
        await opened(folder)
    assert contents(folder) == before


async def test_a_newer_file_is_refused(folder, opened):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.execute("PRAGMA user_version = 99")

    with pytest.raises(StoreError, match="a newer version"):
        await opened(folder)


async def test_a_crash_during_the_first_start_does_not_block_the_next(
    tmp_path, opened, monkeypatch
):
    def crash(_):
        shutil.copytree(tmp_path / "data", tmp_path / "crashed")
        raise OSError

    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(Database, "create", crash)
        await opened(tmp_path / "data")

    assert (await opened(tmp_path / "crashed")).identity


async def test_a_failed_backup_leaves_no_file_and_can_be_tried_again(folder, opened, monkeypatch):
    def full_disk(_, path):
        path.write_bytes(b"SQLite")
        raise sqlite3.OperationalError("database or disk is full")

    store, path = await opened(folder), folder.with_name("backups") / "monday"
    path.parent.mkdir()
    with monkeypatch.context() as patch, pytest.raises(StoreError, match="disk is full"):
        patch.setattr(Database, "copy_to", full_disk)
        await store.back_up(path)
    assert not list(path.parent.iterdir())

    await store.back_up(path)
    with pytest.raises(StoreError, match="already exists"):
        await store.back_up(path)


async def test_a_restored_room_says_so_until_its_next_snapshot(folder, opened):
    shutil.copy(folder.with_name("backup"), folder / FILE_NAME)

    for _ in range(2):
        store = await opened(folder)
        assert await store.claim("ROOM", 3) == Saved(b"cards", [], from_backup=True)
        await store.close()
    store = await opened(folder)
    await store.commit([Change("ROOM", snapshot=b"new cards")], now=4)
    assert await store.claim("ROOM", 5) == Saved(b"new cards", [])
    await store.close()
    assert await (await opened(folder)).claim("ROOM", 5) == Saved(b"new cards", [])


async def test_a_stale_log_or_journal_does_not_override_a_copied_backup(tmp_path, opened):
    store = await opened(tmp_path / "data")
    await store.commit([Change("ROOM", snapshot=b"cards")], now=1)
    await store.back_up(tmp_path / "backup")
    await store.commit([Change("ROOM", snapshot=b"later")], now=2)
    folder = shutil.copytree(tmp_path / "data", tmp_path / "killed")
    shutil.copy(KILLED_V1 / f"{FILE_NAME}-wal", folder)
    shutil.copy(tmp_path / "backup", folder / FILE_NAME)

    assert await (await opened(folder)).claim("ROOM", 3) == Saved(b"cards", [], from_backup=True)


async def test_restoring_keeps_what_it_replaces(folder, opened):
    before = (folder / FILE_NAME).read_bytes()
    replaced = restore(folder, io.BytesIO(folder.with_name("backup").read_bytes()))

    assert contents(replaced) == {FILE_NAME: before}
    assert await (await opened(folder)).claim("ROOM", 3) == Saved(b"cards", [], from_backup=True)


async def test_a_copy_from_a_killed_servers_folder_restores_into_a_new_one(tmp_path, opened):
    folder = tmp_path / "volume" / "server"
    with (KILLED_V1 / FILE_NAME).open("rb") as copy:
        assert restore(folder, copy, log=KILLED_V1 / f"{FILE_NAME}-wal") is None

    assert (await (await opened(folder)).claim("3AR7DE", 3)).from_backup
