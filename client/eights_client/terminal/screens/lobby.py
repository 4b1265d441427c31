"""Before a match: who is here, how others get in, and the rules."""

from collections.abc import Sequence
from functools import partial

from eights_client.model.visit import Visit
from eights_client.model.words import counted
from eights_client.terminal.draw.canvas import Canvas, wrapped
from eights_client.terminal.draw.log import LogView
from eights_client.terminal.keys import Key
from eights_client.terminal.screens.host import TableSetup
from eights_client.terminal.screens.widgets import Item, Menu, heading
from eights_client.terminal.stage import Screen, Stage
from eights_protocol.requests import Join


class LobbyScreen(Screen):
    def __init__(self, stage: Stage, visit: Visit, log: LogView) -> None:
        super().__init__(stage)
        self._visit, self._game, self._log = visit, visit.game, log
        self.shows_log = False
        self._setup = TableSetup(stage, visit)
        self._menu = Menu(lambda: self._table_items() + self._rule_items())

    def _first_items(self) -> list[Item]:
        room = self._game.room
        if self._game.hosting:
            return self._ways_to_start()
        if room.you is None:
            join = partial(self._visit.send, Join(code=room.code))
            return [Item("start", "Take a seat", "", "You are watching.", join, verb="sit down")]
        about = "The host starts the match. Meanwhile, look through the rules or chat."
        return [Item("start", f"Waiting for {room.seats[room.host].name}", about=about)]

    def _ways_to_start(self) -> list[Item]:
        seats, visit = self._game.room.seats, self._visit
        people = sum(seat.kind == "human" for seat in seats)
        bots = f"with {counted(len(seats) - people, 'bot')}" if people < len(seats) else ""
        alone = people == 1 and visit.session.invites
        about = "Wait here for your friends, or deal now." if alone else "Deal now."
        items = [Item("start", "Start the match", bots, about, visit.carry_on, verb="start")]
        if bots and people > 1:
            about = f"Just the {people} of you. Whoever comes later can only watch."
            start = partial(self._start_with, people)
            items.append(Item("no bots", "Start without bots", "", about, start, verb="start"))
        return items

    def _start_with(self, seats: int) -> None:
        self._menu.select("start")  # for the next time, when this row has gone
        self._visit.configure(seats=seats)
        self._visit.carry_on()

    def _table_items(self) -> list[Item]:
        setup, first = self._setup, self._first_items()
        gap = [heading()] * self.shows_log
        seats, switches = setup.seats(), setup.switches() + setup.removals()
        return [*first, *gap * (len(first) == 1), *seats, *gap, *switches]

    def _rule_items(self) -> list[Item]:
        return [heading("Rules"), *self._setup.rules()]

    def draw(self, canvas: Canvas) -> None:
        page = canvas.middle(min(canvas.width, 100), min(canvas.height, 34))
        wide = self.shows_log = page.width >= 70 and page.height >= 19
        page = page.inset(int(wide))
        top = self._draw_invitation(page, roomy=wide)
        about = self._menu.current.about
        lines = 1 if wide and page.width >= len(about) else 2
        page.paragraph(page.height - lines, about, "accent", centred=True)
        body = page.rows(top, page.height - top - lines)
        if not wide:
            self._menu.draw(body.filled("panel"), self.look)
            return
        half, rules = body.width // 2, self._rule_items()
        left, right = body.part(0, 0, half - 1, body.height), body.part(half, 0, half, body.height)
        self._menu.draw(left.filled("panel"), self.look, self._table_items())
        self._menu.draw(right.rows(0, len(rules)).filled("panel"), self.look, rules)
        self._log.draw(right.rows(len(rules) + (right.height > 18), right.height), self.look)

    def _draw_invitation(self, page: Canvas, *, roomy: bool) -> int:
        invites, y = self._visit.session.invites, int(roomy)
        if not invites:
            return y
        page.centre(y, self._visit.reach, "dim")
        y += 1
        for invite in invites:
            # A command is never cut short: someone has to copy it.
            for line in wrapped([("accent", invite)], page.width):
                page.centre(y, line)
                y += 1
        return y + roomy

    def keys(self) -> Sequence[Key]:
        in_rules = any(item.key == self._menu.current.key for item in self._rule_items())
        jump = partial(self._menu.select, "start" if in_rules else "preset")
        return [
            *self._menu.keys(self.look),
            Key("tab s-tab", jump, "table" if in_rules else "rules"),
        ]

    def scroll(self, lines: int) -> None:
        self._menu.move(lines)
