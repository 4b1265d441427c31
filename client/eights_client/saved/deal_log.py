"""The deals that this computer has seen at each table, kept to notice a server that goes back.

A server that starts from a copied folder, or that has lost its last writes, plays on with secrets
that it has already revealed. It cannot know that, so only its players can tell.

A table's log is one file of JSON lines. All the players at this computer append to it (the guests
of an SSH gateway share another), and it outlives their seats. It holds no secret and no card.
"""

import os
from collections.abc import Container
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Final, Literal

from pydantic import ValidationError

from eights_client.folders import make_private
from eights_protocol.fields import Count, Hex32, Id, Model, Text

KEPT_SECONDS: Final = 30 * 24 * 3600
_READ_BYTES: Final = 2**20  # from the end of a log, which is over a thousand hands

_disk: Final = ThreadPoolExecutor(1)  # waits for the disk, so that no game has to


class Sighting(Model):
    """What one player has seen of one commitment. A later line for the two replaces this one.

    `by` is the start of that player's entropy for it. `deal` and `ending` are digests, set once the
    player has seen the deal and the reveal. A `fault` shows that the deal is not fair, and a
    `doubt` only keeps it from being called fair.
    """

    version: Literal[1] = 1
    commitment: Hex32
    by: Id
    match: Id | None = None
    number: Count | None = None
    deal: Id | None = None
    ending: Id | None = None
    fault: Text | None = None
    doubt: Literal["changed", "went_back"] | None = None


class DealLog:
    """Owns the sightings at one table: those on disk when it was made, and those added since.

    It must be made before connecting. Anything in it then came before all that the server goes on
    to send, whereas another window's later lines could be ahead of this one's connection.
    """

    def __init__(self, path: Path | None = None) -> None:
        """Without a `path`, the log is in memory only."""
        self._path = path
        self._sightings: dict[str, dict[str, Sighting]] = {}  # by commitment, then by player
        self._numbers: dict[str | None, set[int]] = {}  # of the hands seen in each match
        self._unsaved: list[Sighting] = []
        self.earlier = _read(path) if path else []  # oldest first
        for sighting in self.earlier:
            self._index(sighting)

    def of(self, commitment: str) -> dict[str, Sighting]:
        return self._sightings.get(commitment, {})

    def skipped(self, match: str | None, number: int) -> bool:
        """Whether a later hand of this match has been seen, but never this one."""
        seen = self._numbers.get(match)
        return bool(seen and number not in seen and number < max(seen))

    def add(self, sighting: Sighting) -> None:
        if self.of(sighting.commitment).get(sighting.by) != sighting:
            self._index(sighting)
            self._unsaved.append(sighting)

    def save(self) -> None:
        """Raises OSError."""
        unsaved, self._unsaved = self._unsaved, []
        if not (unsaved and self._path):
            return
        make_private(self._path.parent)
        self._path.touch(mode=0o600)
        # The line break comes first, so that a line torn by a crash does not spoil the next.
        lines = "".join(f"\n{one.model_dump_json(exclude_none=True)}" for one in unsaved)
        with self._path.open("ab") as file:
            file.write(lines.encode())
        # A power cut can take this computer and its server back together.
        if any(sighting.deal for sighting in unsaved):
            _disk.submit(_sync, self._path)

    def _index(self, sighting: Sighting) -> None:
        self._sightings.setdefault(sighting.commitment, {})[sighting.by] = sighting
        if sighting.number is not None:
            self._numbers.setdefault(sighting.match, set()).add(sighting.number)


def log_path(folder: Path, code: str) -> Path:
    return folder / f"{code}.jsonl"


def sweep_logs(folder: Path, now: float, spared: Container[str] = ()) -> None:
    """Delete the logs of tables that have been idle for a month, but for the `spared` codes."""
    with suppress(OSError):
        for path in folder.glob("*.jsonl"):
            if path.stem not in spared and path.stat().st_mtime < now - KEPT_SECONDS:
                path.unlink()


def _read(path: Path) -> list[Sighting]:
    """A line that is damaged or from a newer version is skipped, and stays in the file."""
    sightings = []
    with suppress(OSError), path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _READ_BYTES))
        for line in file:
            with suppress(ValidationError):
                sightings.append(Sighting.model_validate_json(line))
    return sightings


def _sync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
