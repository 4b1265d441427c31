"""This computer's finished matches, in one SQLite file that any number of clients share.

It also holds the hands of matches that are still in play, or that still lack some.
"""

import json
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Final, NamedTuple

from eights_client.failure import Failure, file_errors
from eights_client.folders import data_dir, make_private
from eights_client.saved.history.match import MatchRecord
from eights_protocol.record import HandRecord

VERSION: Final = 2
UNFINISHED_SECONDS: Final = 30 * 24 * 3600

# The records lie in a table of their own, so that lists and counts never page through them.
# Version 2 only added the `unfinished` tables, so this script is the migration from version 1 too.
_SCHEMA: Final = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS matches (
    id INTEGER PRIMARY KEY, match TEXT, seat INTEGER, finished_at REAL, names TEXT, scores TEXT,
    won INTEGER, level TEXT, preset TEXT, hands INTEGER, seats INTEGER, UNIQUE (match, seat)
);
CREATE TABLE IF NOT EXISTS records (id INTEGER PRIMARY KEY, record BLOB);
CREATE INDEX IF NOT EXISTS tally ON matches (level, seats, won);
CREATE TABLE IF NOT EXISTS unfinished (
    match TEXT, seat INTEGER, code TEXT, used REAL, PRIMARY KEY (match, seat)
);
CREATE TABLE IF NOT EXISTS unfinished_hands (
    match TEXT, seat INTEGER, number INTEGER, record BLOB, PRIMARY KEY (match, seat, number)
);
CREATE TRIGGER IF NOT EXISTS drop_hands AFTER DELETE ON unfinished BEGIN
    DELETE FROM unfinished_hands WHERE match = old.match AND seat = old.seat;
END;
PRAGMA user_version = {VERSION};
COMMIT;
"""
_LEVELS: Final = ("easy", "medium", "hard", "mixed", "people")


class Summary(NamedTuple):
    """`level` is that of all the bots, or `mixed`, or `people` if another human played."""

    id: int
    finished_at: float
    names: list[str]
    scores: list[int]
    seat: int
    won: bool
    level: str
    preset: str
    hands: int


class Tally(NamedTuple):
    """The player's record against one level, at one size of table."""

    level: str
    seats: int
    played: int
    won: int


class History:
    """Owns the history's file, which each method opens anew. Methods raise Failure."""

    def __init__(self) -> None:
        self.path = data_dir() / "history.sqlite3"

    def keep(self, *matches: MatchRecord) -> None:
        """Add matches. One that is here already keeps its place, and gains any missing hands.

        If it has another ending now, because its server went back, the new one is what counted.
        """
        with self._database() as database:
            database.execute("BEGIN IMMEDIATE")
            for match in matches:
                _write(database, _merged(_find(database, match.match, match.seat), match))

    def keep_unfinished(self, code: str, match: str, seat: int, hand: HandRecord | None) -> None:
        """Note that a match at table `code` is not yet whole here, and add a hand to it."""
        with self._database() as database:
            database.execute(
                "INSERT INTO unfinished VALUES (?, ?, ?, ?)"
                " ON CONFLICT (match, seat) DO UPDATE SET used = excluded.used",
                (match, seat, code, time.time()),
            )
            if hand:
                row = (match, seat, hand.dealt.number, _packed(hand))
                database.execute("REPLACE INTO unfinished_hands VALUES (?, ?, ?, ?)", row)

    def drop_unfinished(self, match: str, seat: int) -> None:
        """Drop this one, and any that nobody has come back to for a month."""
        with self._database() as database:
            database.execute(
                "DELETE FROM unfinished WHERE (match = ? AND seat = ?) OR used < ?",
                (match, seat, time.time() - UNFINISHED_SECONDS),
            )

    def unfinished(self, code: str) -> list[tuple[str, int]]:
        """The id and the player's seat of each match at this table that is not yet whole here."""
        if not self.path.exists():
            return []  # making the file would hold up a newcomer's part in the first shuffle
        with self._database() as database:
            query = "SELECT match, seat FROM unfinished WHERE code = ? ORDER BY used"
            return database.execute(query, (code,)).fetchall()

    def hands_of(self, match: str, seat: int) -> dict[int, HandRecord]:
        """The readable hands of a match, finished or not, by number."""
        with self._database() as database:
            query = "SELECT record FROM unfinished_hands WHERE match = ? AND seat = ?"
            rows = database.execute(query, (match, seat)).fetchall()
            kept = _find(database, match, seat)
        hands = list(kept.hands) if kept else []
        for (packed,) in rows:
            with suppress(zlib.error, ValueError):
                hands.append(HandRecord.model_validate_json(zlib.decompress(packed)))
        return {hand.dealt.number: hand for hand in hands}

    def count(self) -> int:
        with self._database() as database:
            return int(database.execute("SELECT count(*) FROM matches").fetchone()[0])

    def matches(self, limit: int = 50, offset: int = 0) -> list[Summary]:
        """Newest first. A negative `limit` is none."""
        with self._database() as database:
            rows = database.execute(
                "SELECT id, finished_at, names, scores, seat, won, level, preset, hands"
                " FROM matches ORDER BY id DESC LIMIT ? OFFSET ?",
                (limit, offset),
            )
            return [
                Summary(number, at, json.loads(names), json.loads(scores), seat, bool(won), *rest)
                for number, at, names, scores, seat, won, *rest in rows
            ]

    def tally(self) -> list[Tally]:
        """The player's record, by level and table size."""
        with self._database() as database:
            rows = database.execute(
                "SELECT level, seats, count(*), sum(won) FROM matches GROUP BY level, seats"
            )
            return sorted(map(Tally._make, rows), key=lambda row: _LEVELS.index(row.level))

    def load(self, number: int) -> MatchRecord:
        with self._database() as database:
            query = "SELECT record FROM records WHERE id = ?"
            row = database.execute(query, (number,)).fetchone() if 0 < number < 2**63 else None
        if not row:
            raise Failure("no_such_match", f"There is no match {number} in your history.")
        try:
            return MatchRecord.model_validate_json(zlib.decompress(row[0]))
        except (zlib.error, ValueError):
            raise Failure("bad_file", f"Match {number} in {self.path} is damaged.") from None

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        with file_errors(f"open {self.path}"):
            if not self.path.exists():
                (make_private(self.path.parent) / self.path.name).touch(mode=0o600)
        try:
            with closing(sqlite3.connect(self.path)) as database, database:
                version = database.execute("PRAGMA user_version").fetchone()[0]
                if version > VERSION:
                    message = f"{self.path} is from a newer version of eights: upgrade this one."
                    raise Failure("bad_file", message)
                if version < VERSION:
                    database.executescript(_SCHEMA)
                yield database
        except sqlite3.Error as error:
            raise Failure("bad_file", f"Cannot use the history in {self.path}: {error}.") from error


def _find(database: sqlite3.Connection, match: str, seat: int) -> MatchRecord | None:
    query = "SELECT record FROM matches JOIN records USING (id) WHERE match = ? AND seat = ?"
    row = database.execute(query, (match, seat)).fetchone()
    with suppress(zlib.error, ValueError):
        return MatchRecord.model_validate_json(zlib.decompress(row[0])) if row else None
    return None


def _merged(old: MatchRecord | None, new: MatchRecord) -> MatchRecord:
    if not old or old.hands[-1].events != new.hands[-1].events:
        return new
    hands = {hand.dealt.number: hand for hand in old.hands + new.hands}
    return old.model_copy(update={"hands": [hands[number] for number in sorted(hands)]})


def _write(database: sqlite3.Connection, match: MatchRecord) -> None:
    last, place = match.hands[-1], (match.match, match.seat)
    row = (
        *(*place, match.finished_at),
        json.dumps([player.name for player in last.players]),
        json.dumps(last.result.scores),
        *(match.seat in match.winners, _level_of(match), last.rules.preset),
        *(last.dealt.number, len(last.players)),
    )
    added = database.execute(
        "REPLACE INTO matches VALUES ((SELECT id FROM matches WHERE match = ? AND seat = ?),"
        " ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*place, *row),
    )
    database.execute("REPLACE INTO records VALUES (?, ?)", (added.lastrowid, _packed(match)))


def _packed(record: MatchRecord | HandRecord) -> bytes:
    return zlib.compress(record.model_dump_json().encode())


def _level_of(match: MatchRecord) -> str:
    others = [
        player
        for hand in match.hands
        for seat, player in enumerate(hand.players)
        if seat != match.seat
    ]
    if any(player.kind == "human" for player in others):
        return "people"
    levels = {player.level for player in others}
    return (levels.pop() if len(levels) == 1 else None) or "mixed"
