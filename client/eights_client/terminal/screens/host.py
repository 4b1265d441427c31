"""The menu rows for a table's set-up. The host can change them; everyone else can read them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Final, get_args

from eights_client.model.visit import Visit
from eights_client.terminal.screens.dialogs import Question, confirm
from eights_client.terminal.screens.widgets import Field, Item, stepped
from eights_client.terminal.stage import Stage
from eights_protocol.fields import MAX_SEATS, MIN_SEATS, Level
from eights_protocol.requests import Remove
from eights_protocol.rule_options import parse_option, show_option, with_options
from eights_protocol.rules import PRESETS, Rules

PACES: Final = (0.0, 0.2, 0.4, 0.8, 1.2, 2.0, 3.0)
_TIMERS: Final = (0, 15, 30, 60, 120, 300)
_LEVEL_ABOUT: Final = "Easy plays at random, medium by the book, hard to win."
# What the arrows offer. Any other number can be typed.
_RULE_CHOICES: Final[dict[str, Sequence[object]]] = {
    "preset": tuple(PRESETS),
    "draw_limit": (None, 1, 2, 3, 5, 10),
    "max_reshuffles": (0, 1, 3, 10, 25, 100),
    "scoring": ("winner", "penalty"),
    "target": (50, 100, 200, 300, 500, 1000),
    "hands": (None, 1, 2, 3, 5, 10),
    "skip": (None, "ace", "queen"),
}
_TYPED_RULES: Final = ("draw_limit", "max_reshuffles", "target", "hands")


class TableSetup:
    def __init__(self, stage: Stage, visit: Visit) -> None:
        self._stage, self._visit, self._game = stage, visit, visit.game

    def _allowed(self, items: list[Item]) -> list[Item]:
        if self._game.hosting:
            return items
        return [replace(item, action=None, adjust=None) for item in items]

    def _stepper(self, name: str, choices: Sequence[object], now: object) -> Callable[[int], None]:
        return lambda by: self._visit.configure(**{name: stepped(choices, now, by)})

    def _switch(self, name: str, label: str, about: str) -> Item:
        now = getattr(self._game.room, name)
        return Item(
            name, label, show_option(now), about, adjust=self._stepper(name, (False, True), now)
        )

    def seats(self) -> list[Item]:
        room = self._game.room
        count = len(room.seats)
        resize = self._stepper("seats", range(MIN_SEATS, MAX_SEATS + 1), count)
        items = [Item("seats", "Seats", str(count), "Bots fill the empty seats.", adjust=resize)]
        for number, seat in enumerate(room.seats):
            key, place = f"seat {number}", f"{number + 1}  "
            if seat.kind == "human":
                tags = ["you"] * (number == room.you) + ["host"] * (number == room.host)
                tags += ["away"] * (seat.status != "here")
                remove = None if number == room.you else partial(self._remove, seat.name)
                items.append(
                    Item(key, place + seat.name, ", ".join(tags), "", remove, verb="remove")
                )
            else:
                label = "open, or a bot" if self._visit.session.invites else "bot"
                level = partial(self._step_level, number)
                items.append(Item(key, place + label, seat.level or "", _LEVEL_ABOUT, adjust=level))
        return self._allowed(items)

    def _step_level(self, seat: int, by: int) -> None:
        levels = [seat.level or "medium" for seat in self._game.room.seats]
        levels[seat] = stepped(get_args(Level), levels[seat], by)
        self._visit.configure(levels=levels)

    def switches(self) -> list[Item]:
        """What may also change during a match."""
        room = self._game.room
        about = "The pause before a bot's move."
        items = [Item("pace", "Bot pace", f"{room.pace:g} s", about, adjust=self.step_pace)]
        if self._visit.session.invites:
            timer = f"{room.turn_timer} s" if room.turn_timer else "off"
            about = "With several people: how long a turn may take before it is played for you."
            step = self._stepper("turn_timer", _TIMERS, room.turn_timer)
            items += [
                Item("turn_timer", "Turn timer", timer, about, adjust=step),
                self._switch("hints", "Hints", "Anyone may ask what the hard bot would play."),
                self._switch("listed", "Listed", "Others can find the table without its code."),
                self._switch("locked", "Locked", "Nobody new may take a seat."),
            ]
        return self._allowed(items)

    def step_pace(self, by: int) -> None:
        now = self._game.room.pace
        beyond = [pace for pace in PACES[::by] if (pace - now) * by > 0]
        pace = next(iter(beyond), now)
        self._visit.configure(pace=pace)
        self._stage.preferences.change(pace=pace)

    def removals(self) -> list[Item]:
        room = self._game.room
        seated = [s.name for at, s in enumerate(room.seats) if s.kind == "human" and at != room.you]
        watching = [spectator.name for spectator in room.spectators]
        names = watching if room.phase == "lobby" else seated + watching
        return [
            Item(f"remove {name}", f"Remove {name}", "", "", partial(self._remove, name))
            for name in (names if self._game.hosting else [])
        ]

    def _remove(self, name: str) -> None:
        confirm(self._stage, f"Remove {name}", partial(self._visit.send, Remove(name=name)))

    def rules(self) -> list[Item]:
        items = []
        for name, field in Rules.model_fields.items():
            now = getattr(self._game.room.rules, name)
            title, about = field.title or name, field.description or ""
            typing = partial(self._ask, name, title, about) if name in _TYPED_RULES else None
            step = partial(self._step_rule, name)
            items.append(Item(name, title, show_option(now), about, typing, step, "type a number"))
        return self._allowed(items)

    def _step_rule(self, name: str, by: int) -> None:
        choices = _RULE_CHOICES.get(name, (False, True))
        try:
            self._set_rule(name, stepped(choices, getattr(self._game.room.rules, name), by))
        except ValueError as error:
            self._stage.notice = str(error)

    def _ask(self, name: str, title: str, about: str) -> None:
        def answer(typed: str) -> None:
            self._set_rule(name, parse_option(name, typed))

        self._stage.push(Question(self._stage, title, about, Field(12), answer))

    def _set_rule(self, name: str, value: object) -> None:
        self._visit.configure(rules=with_options(self._game.room.rules, **{name: value}))
