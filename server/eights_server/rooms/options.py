"""What a host chooses for a room, and what the server fixes for all rooms."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from eights_protocol.rules import Rules
from eights_protocol.shuffle import new_secret

DEFAULT_PACE: Final = 0.8


@dataclass(frozen=True, slots=True)
class Options:
    rules: Rules
    pace: float = DEFAULT_PACE  # seconds before a bot's move
    turn_timer: int = 60  # seconds; 0 for none
    hints: bool = False
    listed: bool = False
    locked: bool = False


@dataclass(frozen=True, slots=True)
class Policy:
    grace: float = 30.0  # seconds that an absent seat waits for its owner before a bot covers it
    countdown: float = 30.0  # seconds from the first `ready` to the next deal
    host_patience: float = 120.0  # seconds that a rematch waits for the host
    warning: float = 10.0  # seconds before a time-out
    timeouts_to_cover: int = 2
    max_spectators: int = 20
    new_secret: Callable[[], str] = new_secret
