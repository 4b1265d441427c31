"""What a room has done since it was last saved."""

from dataclasses import dataclass, field
from typing import TypeAlias

from eights_protocol.cards import Move

Record: TypeAlias = tuple[str, int, bytes]  # a finished hand: match, number, encoded `HandRecord`


@dataclass(slots=True)
class Unsaved:
    """Owns the unsaved moves and records, and decides when the moves alone are not enough.

    No code has to ask for a snapshot. One is due whenever the room's outline, which is all that a
    snapshot holds apart from what moves change, differs from the one last saved.
    """

    moves: list[Move] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    _saved_outline: object = None

    def take(self, outline: object) -> tuple[list[Move], list[Record], bool]:
        """The moves, the records and whether a snapshot is due. They now count as saved."""
        taken = self.moves, self.records, outline != self._saved_outline
        self.moves, self.records, self._saved_outline = [], [], outline
        return taken

    def require_snapshot(self) -> None:
        """What the store holds is in doubt."""
        self._saved_outline = None
