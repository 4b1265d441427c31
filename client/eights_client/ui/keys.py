"""What a key does now, and telling a key that was pressed from one that is still held down."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Final, Literal

from eights_client.ui.draw.canvas import Action

REPEAT_GAP: Final = 0.1  # keyboards repeat faster than this, and fingers tap slower
REPEAT_DELAY: Final = 0.7  # the longest that a held key waits before it starts to repeat
PATIENCE: Final = 2.0  # whoever holds Enter for this long at a stop does mean to go on


@dataclass(frozen=True, slots=True)
class Key:
    """`names` are separated by spaces. With a `label`, the key bar shows it as `shown`.

    A key that is held down stops acting when its `stop` changes, as from drawing to playing.
    """

    names: str
    action: Action
    label: str = ""
    shown: str = ""
    stop: Hashable = None

    @property
    def caption(self) -> str:
        first = self.names.partition(" ")[0]
        return self.shown or {"escape": "Esc"}.get(first, first.title() if first[1:] else first)


class Repeats:
    """Terminals do not report releases, so a held key is known only by its rhythm."""

    def __init__(self) -> None:
        self._name = ""
        self._at = float("-inf")
        self._stop: Hashable = None  # the last one that this key acted on
        self._stopped_at: float | None = None

    def judge(self, name: str, stop: Hashable, now: float) -> Literal["act", "ignore", "unsure"]:
        """An `unsure` press is a real one unless another follows within REPEAT_GAP."""
        gap = now - self._at if name == self._name else float("inf")
        self._name, self._at = name, now
        if gap >= REPEAT_GAP and self._stopped_at is not None:
            self.accept(stop)
        if stop and stop != self._stop and gap < REPEAT_DELAY:
            if self._stopped_at is None:
                self._stopped_at = now
            if gap >= REPEAT_GAP:
                return "unsure"
            if name != "enter" or now - self._stopped_at < PATIENCE:
                return "ignore"
        self.accept(stop)
        return "act"

    def accept(self, stop: Hashable) -> None:
        self._stop, self._stopped_at = stop, None
