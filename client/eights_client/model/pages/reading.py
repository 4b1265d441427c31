"""Things to read during a match: the rules, the scores and the log."""

from typing import Final

from eights_client.model.action import Action
from eights_client.model.app import App
from eights_client.model.captions import goal
from eights_client.model.joined_room import JoinedRoom
from eights_client.model.pages.kinds import TextPage
from eights_client.model.rulebook import rules_in_words, rules_name
from eights_client.model.scoreboard import scores_sentence
from eights_client.model.words import Phrase
from eights_protocol.rules import Rules

_RECENT_LINES: Final = 20


class HelpPage(TextPage):
    """A table's own rules. A face adds how it is worked."""

    def __init__(self, app: App, rules: Rules) -> None:
        lines = [[sentence] for sentence in rules_in_words(rules)]
        super().__init__(app, "How to play", lambda: lines, "? f1")
        self.heading = f"Rules: {rules_name(rules)}"


class ScoresPage(TextPage):
    """The totals as a sentence. A face with room draws the rows of `scoreboard` instead."""

    def __init__(self, app: App, joined: JoinedRoom) -> None:
        game, self.scorebook = joined.game, joined.scorebook
        title = f"Scores: {goal(game.room.rules)}"
        super().__init__(app, title, lambda: [[scores_sentence(game)]], "b")
        self.game = game


class LogPage(TextPage):
    """The latest lines of the log. A face that can scroll shows all of it."""

    def __init__(self, app: App, joined: JoinedRoom) -> None:
        super().__init__(app, "Log", self._recent, "l")
        self.log = joined.game.log

    def _recent(self) -> list[Phrase]:
        return [line.told for line in self.log.since(max(0, self.log.total - _RECENT_LINES))]


def help_action(app: App, rules: Rules) -> Action:
    def show() -> None:
        app.push(HelpPage(app, rules))

    about = "This table's rules, and the keys."
    return Action("rules", "How to play", "", about, show, verb="help", key="? f1")
