"""A finished hand, step by step, with all cards face up and the player's chances."""

from functools import partial
from typing import Final, Self

from eights_client.model.action import Action
from eights_client.model.actions.replays import replay_actions
from eights_client.model.app import App, Page
from eights_client.model.pages.kinds import Question
from eights_client.model.review import Playback, export, export_name
from eights_client.net.session import Session
from eights_client.saved.history.match import MatchRecord

_MAX_PATH: Final = 1000


class ReviewPage(Page):
    """Owns a `Playback`, and has each of its hands judged as the player comes to it."""

    def __init__(
        self,
        app: App,
        playback: Playback,
        *,
        session: Session | None = None,
        match: MatchRecord | None = None,
    ) -> None:
        """`session` is the table whose server may judge; a whole `match` can be exported."""
        super().__init__(app)
        self.playback, self._session, self._match = playback, session, match
        self.turn_hand(0)

    @classmethod
    def of_match(cls, app: App, match: MatchRecord) -> Self:
        return cls(app, Playback(match.hands, match.seat), match=match)

    def turn_hand(self, by: int) -> None:
        self.playback.turn_hand(by)
        self.title = f"Review of hand {self.playback.record.dealt.number}"
        self.judging = self.app.spawn(self.playback.judge(self.app.client, self._session))

    def commands(self) -> list[Action]:
        playback = self.playback

        def step(name: str, to: int, key: str) -> Action:
            label, go, default = f"{name.title()} move", partial(playback.go_to, to), name == "next"
            return Action(name, label, run=go, verb="", key=key, default=default, repeats=True)

        actions = [
            step("next", playback.step + 1, "right space enter"),
            step("previous", playback.step - 1, "left backspace"),
            step("first", 0, "home"),
            step("last", playback.moves, "end"),
        ]
        if playback.marks:
            run = playback.next_mark
            actions.append(Action("mark", "Next better move", run=run, verb="next !", key="m tab"))
        if len(playback.hands) > 1:
            for name, by, key in (("next", 1, "n ]"), ("previous", -1, "p [")):
                label, turn = f"{name.title()} hand", partial(self.turn_hand, by)
                actions.append(Action(f"{name} hand", label, run=turn, verb="", key=key))
        actions += replay_actions(self.app, playback)
        if self._match:
            ask = partial(ask_export, self.app, self._match)
            actions.append(Action("export", "Export", run=ask, verb="export", key="e"))
        return actions + super().commands()


def ask_export(app: App, match: MatchRecord) -> None:
    def answer(typed: str) -> None:
        app.notice = export(match, typed)

    about = "Save the match as a file that eights replay opens on any computer."
    app.push(Question(app, "Export", about, answer, offered=export_name(match), limit=_MAX_PATH))
