"""The stack of screens: which is drawn, which gets the keys, and the work that they start."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Final

from eights_client.net.client import Client
from eights_client.saved.settings import Preferences
from eights_client.terminal.draw.bars import draw_key_bar, draw_notice
from eights_client.terminal.draw.canvas import Canvas, Frame
from eights_client.terminal.draw.look import Look
from eights_client.terminal.keys import REPEAT_GAP, Key, Repeats

LEAST_WIDTH: Final = 40
LEAST_HEIGHT: Final = 12


@dataclass(slots=True)
class Terminal:
    """What the terminal can show, and how to make it act."""

    look: Look
    redraw: Callable[[], None]
    bell: Callable[[], None]
    quit: Callable[[BaseException | None], None]


class Screen:
    """An `overlay` is drawn over the screen under it."""

    overlay = False

    def __init__(self, stage: "Stage") -> None:
        self.stage = stage

    @property
    def look(self) -> Look:
        return self.stage.look

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def keys(self) -> Sequence[Key]:
        """The keys that work right now, the most useful first."""
        return [Key("escape q", self.close, "back")]

    def typed(self, text: str) -> None:
        """A character that no key stands for."""

    def pasted(self, text: str) -> None:
        """Pasted text is for text fields. It never acts as keys."""

    def scroll(self, lines: int) -> None:
        """The mouse wheel turned."""

    async def while_shown(self) -> None:
        """Work that runs for as long as the screen is in view."""

    def close(self) -> None:
        self.stage.remove(self)


class Stage:
    def __init__(
        self,
        terminal: Terminal,
        client: Client,
        preferences: Preferences,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.terminal = terminal
        self.client = client
        self.preferences = preferences
        self.clock = clock
        self.screens: list[Screen] = []
        self.notice = ""  # shown above the key bar until the next key
        self._frame = Frame([])
        self._repeats = Repeats()
        self._unsure: tuple[str, Key, asyncio.TimerHandle] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._shown: dict[Screen, asyncio.Task[None]] = {}

    @property
    def look(self) -> Look:
        able, chosen = self.terminal.look, self.preferences.now
        return replace(
            able,
            felt=able.felt and chosen.felt,
            four_colour=chosen.four_colour,
            unicode=able.unicode and not chosen.ascii,
        )

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._restage()

    def remove(self, screen: Screen) -> None:
        """Close a screen and whatever is on top of it."""
        if screen in self.screens:
            del self.screens[self.screens.index(screen) :]
            self._restage()

    def replace(self, screen: Screen, by: Screen) -> None:
        self.screens[self.screens.index(screen) :] = [by]
        self._restage()

    def _in_view(self) -> list[Screen]:
        opaque = [at for at, screen in enumerate(self.screens) if not screen.overlay]
        return self.screens[max(opaque, default=0) :]

    def _restage(self) -> None:
        in_view = self._in_view()
        for screen in [screen for screen in self._shown if screen not in in_view]:
            self._shown.pop(screen).cancel()
        for screen in in_view:
            if screen not in self._shown:
                self._shown[screen] = self.spawn(screen.while_shown())
        if not self.screens:
            self.quit()
        self.terminal.redraw()

    def quit(self) -> None:
        self.terminal.quit(None)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run work beside the screens. If it fails, the program ends with its exception."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.terminal.quit(error)
        self.terminal.redraw()

    async def stop(self) -> None:
        self._resolve(real=False)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def draw(self, width: int, height: int) -> Frame:
        canvas = Canvas.blank(width, height, self.look.glyphs.ellipsis)
        self._frame = canvas.frame
        if width < LEAST_WIDTH or height < LEAST_HEIGHT:
            canvas.paragraph(0, f"Make the window at least {LEAST_WIDTH}x{LEAST_HEIGHT}.")
        elif self.screens:
            body = canvas.rows(0, height - 1)
            for screen in self._in_view():
                canvas.frame.targets.clear()  # only the top screen can be clicked
                screen.draw(body)
            draw_notice(body, self.notice)
            draw_key_bar(canvas.rows(height - 1), self.screens[-1].keys())
        return canvas.frame

    def press(self, name: str) -> None:
        """A key by its name (`enter`, `left`, `space`) or its character."""
        if self._unsure:
            self._resolve(real=name != self._unsure[0])
        if not self.screens:
            return
        self.notice = ""
        key = self._key(name)
        match self._repeats.judge(name, key and key.stop, self.clock()):
            case "act" if key:
                key.action()
            case "act" if name == "space" or len(name) == 1:
                self.screens[-1].typed(" " if name == "space" else name)
            case "held" if key:
                self.notice = f"Let go of {key.caption}, then press it again."
            case "unsure" if key:
                confirm = partial(self._resolve, real=True)
                self._unsure = name, key, asyncio.get_running_loop().call_later(REPEAT_GAP, confirm)

    def _resolve(self, *, real: bool) -> None:
        """Settle the press that may have been a held key's first repeat."""
        if not self._unsure:
            return
        (name, pressed, timer), self._unsure = self._unsure, None
        timer.cancel()
        if real and self.screens and (key := self._key(name)) and key.stop == pressed.stop:
            self._repeats.accept(key.stop)
            key.action()
            self.terminal.redraw()

    def _key(self, name: str) -> Key | None:
        keys = self.screens[-1].keys()
        return next((key for key in keys if name.lower() in key.names.split()), None)

    def paste(self, text: str) -> None:
        if self.screens:
            self.screens[-1].pasted(text)

    def scroll(self, lines: int) -> None:
        if self.screens:
            self.screens[-1].scroll(lines)

    def click(self, x: int, y: int) -> None:
        self.notice = ""
        if action := self._frame.target_at(x, y):
            self._frame.targets.clear()  # a second click must see what the first one did
            action()
