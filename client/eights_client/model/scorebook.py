"""The results at one table."""

from eights_client.model.game import Game
from eights_protocol.updates import RoomInfo, State, Update


class Scorebook:
    """Owns the points of each hand of this match that was seen to end."""

    def __init__(self) -> None:
        self.points: dict[int, list[int]] = {}
        self._match: str | None = None

    def hear(self, update: Update, game: Game) -> None:
        """Call it once the game has applied the update."""
        if isinstance(update, RoomInfo) and update.match != self._match:
            self.points, self._match = {}, update.match
        elif isinstance(update, State) and (dealt := game.dealt):
            # A server that went back to a backup has undone any later hands.
            self.points = {at: won for at, won in self.points.items() if at < dealt.number}
            if game.result:
                self.points[dealt.number] = game.result.points
