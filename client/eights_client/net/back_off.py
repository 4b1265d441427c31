"""How long to wait before trying a server again."""

import random
from collections.abc import Iterator


def back_off(longest: float) -> Iterator[float]:
    """Pauses between attempts. They vary, so that a server's players do not return in step."""
    pause = 0.05
    while True:
        yield random.uniform(pause / 2, pause)
        pause = min(2 * pause, longest)
