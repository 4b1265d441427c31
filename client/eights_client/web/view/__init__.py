"""One player's model as JSON that is ready to draw, and their taps as its actions."""

from typing import Annotated, Final, Literal

from pydantic import BaseModel, Field, ValidationError

from eights_client.model.action import Action
from eights_client.model.app import App, Page
from eights_client.model.pages.room import RoomPage
from eights_client.web.view import pages
from eights_client.web.view.parts import Json

MAX_TEXT: Final = 1000


class Tap(BaseModel, strict=True):
    """`stamp` is that of the view that was on the screen. `text` is a choice, or was typed."""

    type: Literal["tap"]
    stamp: int
    id: Annotated[str, Field(max_length=MAX_TEXT)]
    text: Annotated[str, Field(max_length=MAX_TEXT)] | None = None


class View:
    """Owns the stamp on each view, by which a tap that is stale or repeated is told apart.

    A move must carry the newest stamp. Any other tap may be older, so that a menu still opens
    while bots are moving, but not older than the page that it is on or than the tap before it.
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self._stamp = 0
        self._oldest_valid = 0
        self._page: Page | None = None
        self._moment: object = None

    def render(self) -> Json:
        app = self._app
        self._renew_stamp()
        shown = app.in_view()
        page = shown[0] if shown and not shown[0].overlay else None
        dialog = shown[-1] if shown and shown[-1].overlay else None
        return {
            "stamp": self._stamp,
            "page": page and pages.describe(page),
            "dialog": dialog and pages.describe(dialog),
            "notice": app.notice,
            "fourColour": app.preferences.now.four_colour,
        }

    def receive(self, message: Json) -> None:
        """Carry out a tap, unless it is malformed or out of date."""
        try:
            tap = Tap.model_validate(message)
        except ValidationError:
            return
        self._renew_stamp()
        action = self._find(tap.id)
        is_move = tap.id in self._move_ids()
        oldest = self._stamp if is_move else self._oldest_valid
        if not action or not oldest <= tap.stamp <= self._stamp:
            self._app.face.changed()  # so that a switch that was flipped in vain flips back
            return
        if is_move or not action.repeats:
            self._stamp = self._oldest_valid = self._stamp + 1
        self._app.notice = ""
        self._app.do(action, tap.text)

    def _find(self, action_id: str) -> Action | None:
        offered = pages.offered(self._page) if self._page else []
        return next((action for action in offered if action.id == action_id), None)

    def _move_ids(self) -> list[str]:
        moves = self._page.view_commands() if isinstance(self._page, RoomPage) else []
        return [move.id for move in moves]

    def _renew_stamp(self) -> None:
        page = self._app.pages[-1] if self._app.pages else None
        moment = None
        if isinstance(page, RoomPage) and (state := page.game.state):
            moment = page.game.room.match, state.seq
        if page is not self._page:
            self._stamp = self._oldest_valid = self._stamp + 1
        elif moment != self._moment:
            self._stamp += 1
        self._page, self._moment = page, moment
