"""This computer's finished matches, in one SQLite file that any number of clients share."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Final, NamedTuple

from eights_client.folders import data_dir, make_private
from eights_client.history.match import MatchRecord
from eights_client.net.failure import Failure, file_errors

VERSION: Final = 1

# The records lie in a table of their own, so that lists and counts never page through them.
_SCHEMA: Final = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS matches (
    id INTEGER PRIMARY KEY, match TEXT, seat INTEGER, finished_at REAL, names TEXT, scores TEXT,
    won INTEGER, level TEXT, preset TEXT, hands INTEGER, seats INTEGER, UNIQUE (match, seat)
);
CREATE TABLE IF NOT EXISTS records (id INTEGER PRIMARY KEY, record BLOB);
CREATE INDEX IF NOT EXISTS tally ON matches (level, seats, won);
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
    level: str
    seats: int
    played: int
    won: int


class History:
    def __init__(self) -> None:
        self.path = data_dir() / "history.sqlite3"

    def keep(self, *matches: MatchRecord) -> None:
        """Add matches. One that is here already keeps its place, and gains any missing hands."""
        with self._database() as database:
            for match in matches:
                last = match.hands[-1]
                row = (
                    *(match.match, match.seat, match.finished_at),
                    json.dumps([player.name for player in last.players]),
                    json.dumps(last.result.scores),
                    *(match.seat in match.winners, _level_of(match), last.rules.preset),
                    *(last.dealt.number, len(last.players)),
                )
                added = database.execute(
                    "INSERT OR IGNORE INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row
                )
                if added.rowcount or len(match.hands) == last.dealt.number:
                    database.execute(
                        "REPLACE INTO records SELECT id, ? FROM matches WHERE match=? AND seat=?",
                        (zlib.compress(match.model_dump_json().encode()), match.match, match.seat),
                    )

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
                if not version:
                    database.executescript(_SCHEMA)
                yield database
        except sqlite3.Error as error:
            raise Failure("bad_file", f"Cannot use the history in {self.path}: {error}.") from error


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
