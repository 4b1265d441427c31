"""The default store: one SQLite file, used by one server.

Calls run on the event loop. A commit only appends to the write-ahead log, which takes less time
than handing it to a thread would, and nothing may be shown until it is done in any case.
"""

import asyncio
import secrets
import sqlite3
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Final

from eights_server.store.base import Change, FolderInUse, Lease, Retention, Saved, StoreError

FILE_NAME: Final = "eights.sqlite"
SCHEMA_VERSION: Final = 1
_SCHEMA: Final = f"""
BEGIN;
CREATE TABLE server (identity TEXT NOT NULL);
CREATE TABLE rooms (code TEXT PRIMARY KEY, used REAL NOT NULL, snapshot BLOB NOT NULL);
CREATE TABLE moves (code TEXT, number INTEGER, move TEXT NOT NULL, PRIMARY KEY (code, number))
    WITHOUT ROWID;
CREATE TABLE seats (key TEXT PRIMARY KEY, code TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX seats_by_room ON seats (code);
CREATE TABLE records (
    match TEXT, number INTEGER, made REAL NOT NULL, record BLOB NOT NULL,
    PRIMARY KEY (match, number)
);
CREATE INDEX records_by_age ON records (made);
CREATE TRIGGER room_deleted AFTER DELETE ON rooms BEGIN
    DELETE FROM moves WHERE code = old.code;
    DELETE FROM seats WHERE code = old.code;
END;
INSERT INTO server VALUES (:identity);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_SWEEP_BATCH: Final = 100
_MARK_USED: Final = "UPDATE rooms SET used = ?2 WHERE code = ?1"
_MOST_VALUES: Final = 3 * 64  # in a statement, so that all its sizes fit the statement cache


@cache
def _add_moves(values: int) -> str:
    return "INSERT INTO moves VALUES " + ", ".join(["(?, ?, ?)"] * (values // 3))


class SqliteStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._db: sqlite3.Connection
        self._failing = False

    async def open(self, url: str) -> str:
        path = self._folder / FILE_NAME
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)  # SQLite gives its log the same permissions
            self._db = sqlite3.connect(path, timeout=0, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot use the data folder {self._folder}: {error}.") from None
        try:
            return self._prepare()
        except (sqlite3.Error, StoreError) as error:
            self._db.close()
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise FolderInUse(
                    f"Another server is using {self._folder}: stop it, or set another --data-dir."
                ) from None
            raise StoreError(f"Cannot open {path}: {error}.") from None

    def _prepare(self) -> str:
        db = self._db
        # The lock is held until the process ends. It keeps a second server out.
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        # A commit writes each page that it touches whole, and a move is a few bytes.
        db.execute("PRAGMA page_size = 1024")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA wal_autocheckpoint = 16000")  # pages; a checkpoint waits for the disk
        db.execute("PRAGMA synchronous = NORMAL")
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version == 0:
            db.executescript(_SCHEMA.replace(":identity", f"'{secrets.token_hex(8)}'"))
        elif version > SCHEMA_VERSION:
            raise StoreError("a newer version of Crazy Eights made it, so upgrade this one")
        return str(db.execute("SELECT identity FROM server").fetchone()[0])

    async def claim(self, code: str, now: float) -> Saved | None:
        for snapshot in self._column("SELECT snapshot FROM rooms WHERE code = ?", code):
            with suppress(sqlite3.Error):  # a full disk need not keep players from their table
                self._db.execute(_MARK_USED, (code, now))
            moves = self._column("SELECT move FROM moves WHERE code = ? ORDER BY number", code)
            return Saved(snapshot, moves)
        return None

    async def find(self, key: str) -> str | None:
        return next(iter(self._column("SELECT code FROM seats WHERE key = ?", key)), None)

    async def record(self, match: str, number: int) -> bytes | None:
        query = "SELECT record FROM records WHERE match = ? AND number = ?"
        return next(iter(self._column(query, match, number)), None)

    async def commit(self, changes: Sequence[Change], now: float) -> Collection[str]:
        moves: list[object] = []  # code, number, move, code, number, move, ...
        rest = []
        for change in changes:
            for number, move in enumerate(change.moves, change.after):
                moves += change.code, number, move
            if change.records or not change.moves:
                rest.append(change)
        try:
            if not rest and len(moves) <= _MOST_VALUES:  # one statement is a transaction by itself
                self._db.execute(_add_moves(len(moves)), moves)
                return ()
            with self._db as db:
                db.execute("BEGIN")
                for start in range(0, len(moves), _MOST_VALUES):
                    some = moves[start : start + _MOST_VALUES]
                    db.execute(_add_moves(len(some)), some)
                for change in rest:
                    self._write_rest(change, now)
        except sqlite3.Error as error:
            self._failing = True
            raise StoreError(f"SQLite cannot write: {error}") from None
        return ()

    def _write_rest(self, change: Change, now: float) -> None:
        records = [(match, number, now, record) for match, number, record in change.records]
        self._db.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", records)
        if change.snapshot:
            self._replace(change, now)
        elif change.delete:
            self._db.execute("DELETE FROM rooms WHERE code = ?", (change.code,))

    def _replace(self, change: Change, now: float) -> None:
        db, code = self._db, change.code
        db.execute(
            "INSERT INTO rooms VALUES (?1, ?2, ?3)"
            " ON CONFLICT (code) DO UPDATE SET used = ?2, snapshot = ?3",
            (code, now, change.snapshot),
        )
        db.execute("DELETE FROM moves WHERE code = ?", (code,))
        if set(self._column("SELECT key FROM seats WHERE code = ?", code)) != set(change.keys):
            db.execute("DELETE FROM seats WHERE code = ?", (code,))
            seats = [(key, code) for key in change.keys]
            db.executemany("INSERT OR REPLACE INTO seats VALUES (?, ?)", seats)

    async def renew(self) -> Lease:
        if self._failing:
            self._column(f"PRAGMA user_version = {SCHEMA_VERSION}")  # a write that changes nothing
            self._failing = False
        return Lease(nodes=[], lapsed=False)

    async def sweep(self, in_use: Collection[str], now: float, keep: Retention) -> None:
        await self._for_each(list(in_use), _MARK_USED, now)
        old = self._column("SELECT code FROM rooms WHERE used < ?", now - keep.rooms)
        # A room may be opened again while others are being deleted, so its age is checked twice.
        await self._for_each(old, "DELETE FROM rooms WHERE code = ? AND used < ?", now - keep.rooms)
        old = self._column(
            "SELECT rowid FROM records WHERE made < ?"
            " UNION SELECT rowid FROM records WHERE rowid <= (SELECT max(rowid) FROM records) - ?",
            now - keep.records,
            keep.most_records,
        )
        await self._for_each(old, "DELETE FROM records WHERE rowid = ?")

    async def _for_each(self, keys: list[Any], statement: str, *values: object) -> None:
        """Run a statement for each key, a few at a time, so that moves get their turn between."""
        for start in range(0, len(keys), _SWEEP_BATCH):
            rows = [(key, *values) for key in keys[start : start + _SWEEP_BATCH]]
            try:
                with self._db as db:
                    db.execute("BEGIN")
                    db.executemany(statement, rows)
            except sqlite3.Error as error:
                raise StoreError(f"SQLite cannot tidy up: {error}") from None
            await asyncio.sleep(0)

    def back_up(self, path: Path) -> None:
        """Copy the live database to a new file."""
        try:
            path.touch(mode=0o600, exist_ok=False)
            self._db.execute("VACUUM INTO ?", (str(path),))
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot write the backup: {error}.") from None

    async def close(self) -> None:
        self._db.close()

    def _column(self, query: str, *values: object) -> list[Any]:
        try:
            return [value for (value,) in self._db.execute(query, values)]
        except sqlite3.Error as error:
            raise StoreError(f"SQLite failed: {error}") from None
