"""The bots of a contest, by name: a level, or `module:Class`. They are anyone's code."""

import sys
import traceback
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from time import perf_counter_ns
from typing import get_args

from eights_protocol.bot import Bot
from eights_protocol.cards import Move
from eights_protocol.fields import Level
from eights_protocol.updates import RoomInfo, State
from eights_server.arena.results import Timings
from eights_server.bots.levels import make_bot


class BotError(Exception):
    """A bot could not be loaded, or misbehaved. `str()` of it is for the bot's author."""


def find_bot(name: str) -> Callable[[], Bot]:
    """What makes the bot of this name. Modules are looked for in the current directory first."""
    for level in get_args(Level):
        if name.strip().lower() == level:
            return partial(make_bot, level)
    module_name, _, class_name = name.strip().partition(":")
    if not (module_name and class_name):
        raise BotError(f"There is no bot called {name!r}. Use easy, medium, hard or module:Class.")
    module_name = module_name.removesuffix(".py")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(
            f"{error.name}."
        ):
            raise BotError(f"There is no module {module_name!r} in {here} or installed.") from None
        raise _blame(f"{module_name} could not be imported", error) from None
    maker: Callable[[], Bot] | None = getattr(module, class_name, None)
    if maker is None or not hasattr(maker, "choose"):
        raise BotError(f"{module_name} has no class {class_name!r} with a choose method.")
    return maker


class Entrant:
    """One seat's bot, with its choices timed and checked."""

    def __init__(self, name: str, timings: Timings) -> None:
        self._name, self._timings = name, timings
        maker = find_bot(name)
        try:
            self._bot = maker()
        except (Exception, SystemExit) as error:
            raise _blame(f"{name} could not be created", error) from None

    def choose(self, room: RoomInfo, state: State) -> Move:
        legal = state.legal.copy()
        began = perf_counter_ns()
        try:
            move = self._bot.choose(room, state)
        except (Exception, SystemExit) as error:
            raise _blame(f"{self._name} failed when choosing from {legal}", error) from None
        self._timings.add(perf_counter_ns() - began)
        if not isinstance(move, str) or move not in legal:
            raise BotError(f"{self._name} chose {move!r}, but the legal moves were {legal}.")
        return move


def _blame(what: str, error: BaseException) -> BotError:
    """The error with the bot's part of the traceback, and none of the arena's."""
    assert error.__traceback__
    lines = traceback.format_exception(type(error), error, error.__traceback__.tb_next)
    return BotError(f"{what}:\n{''.join(lines).rstrip()}")
