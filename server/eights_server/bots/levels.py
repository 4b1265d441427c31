"""The built-in bots, by level. Importing this does not load NumPy or the hard bot's weights."""

from typing import Final

from eights_protocol.bot import Bot
from eights_protocol.fields import Level
from eights_server.bots.easy import Easy
from eights_server.bots.medium import Medium

NAMES: Final = ("Ben", "Cleo", "Dot", "Finn", "Gus", "Ivy", "Juno", "Milo")


def make_bot(level: Level) -> Bot:
    """A bot for one table. It may be kept across hands, and asked for any seat at any point."""
    if level == "hard":
        from eights_server.bots.hard.bot import Hard

        return Hard()
    return Easy() if level == "easy" else Medium()
