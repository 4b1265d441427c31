"""The tables of the history's database, and bringing an older database up to date."""

import sqlite3
import zlib
from contextlib import suppress
from typing import Final

from eights_client.saved.history.match import MatchRecord
from eights_client.saved.history.standing import Standing

VERSION: Final = 2

# The records lie in a table of their own, so that lists and counts never page through them.
_VERSION_1: Final = [
    """CREATE TABLE matches (
        id INTEGER PRIMARY KEY, match TEXT, seat INTEGER, finished_at REAL, names TEXT, scores TEXT,
        won INTEGER, level TEXT, preset TEXT, hands INTEGER, seats INTEGER, UNIQUE (match, seat)
    )""",
    "CREATE TABLE records (id INTEGER PRIMARY KEY, record BLOB)",
]
_VERSION_2: Final = [
    "ALTER TABLE matches ADD COLUMN cut_short TEXT",
    "ALTER TABLE matches ADD COLUMN rules_name TEXT",
    "DROP INDEX IF EXISTS tally",
    "CREATE INDEX tally ON matches (level, seats, won, cut_short)",
    "CREATE TABLE opponents (id INTEGER, name TEXT, won INTEGER, PRIMARY KEY (id, name))",
    """CREATE TABLE unfinished (
        match TEXT, seat INTEGER, code TEXT, used REAL, PRIMARY KEY (match, seat)
    )""",
    """CREATE TABLE unfinished_hands (
        match TEXT, seat INTEGER, number INTEGER, record BLOB, PRIMARY KEY (match, seat, number)
    )""",
    """CREATE TRIGGER drop_hands AFTER DELETE ON unfinished BEGIN
        DELETE FROM unfinished_hands WHERE match = old.match AND seat = old.seat;
    END""",
]


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def upgrade(database: sqlite3.Connection) -> None:
    """Make the tables of a new database, or migrate an old one, in one transaction."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        version = version_of(database)  # another client may just have done it
        for statement in _VERSION_1 if version < 1 else ():
            database.execute(statement)
        if version < 2:
            for statement in _VERSION_2:
                database.execute(statement)
            _find_earlier_opponents(database)
            database.execute(f"PRAGMA user_version = {VERSION}")


def write_opponents(database: sqlite3.Connection, number: int, standing: Standing) -> None:
    database.execute("DELETE FROM opponents WHERE id = ?", (number,))
    rows = [(number, name, won) for name, won in standing.opponents().items()]
    database.executemany("INSERT INTO opponents VALUES (?, ?, ?)", rows)


def unpack_match(packed: bytes) -> MatchRecord | None:
    """None for a damaged record."""
    with suppress(zlib.error, ValueError):
        return MatchRecord.model_validate_json(zlib.decompress(packed))
    return None


def _find_earlier_opponents(database: sqlite3.Connection) -> None:
    """Version 1 said only in a match's record which of its players were people."""
    query = "SELECT id, record FROM matches JOIN records USING (id) WHERE level = 'people'"
    for number, packed in database.execute(query):
        if match := unpack_match(packed):
            write_opponents(database, number, Standing.after(match))
