"""Starting the full-screen client where it was asked to."""

from collections.abc import Mapping

from eights_client.model.opening import Destination, ToHistory, ToList, ToReview, ToTable
from eights_client.model.review import Walk
from eights_client.net.client import Client
from eights_client.saved.settings import Preferences
from eights_client.terminal.app import FullScreen
from eights_client.terminal.screens.entering import Entering, TablesScreen
from eights_client.terminal.screens.history import HistoryScreen
from eights_client.terminal.screens.home import HomeScreen
from eights_client.terminal.screens.review import ReviewScreen
from eights_client.terminal.stage import Stage


async def run_full_screen(
    client: Client, preferences: Preferences, environment: Mapping[str, str], to: Destination
) -> None:
    await FullScreen(client, preferences, environment).run(lambda stage: begin(stage, to))


def begin(stage: Stage, to: Destination) -> None:
    """Put the first screens on the stage."""
    match to:
        case ToHistory():
            stage.push(HistoryScreen(stage, to.history))
        case ToReview():
            stage.push(ReviewScreen(stage, Walk(to.match.hands, to.match.seat), match=to.match))
            stage.notice = to.notice
        case _:
            stage.push(HomeScreen(stage))
    match to:
        case ToTable():
            stage.push(Entering(stage, to, fatal=not stage.client.guest))
        case ToList():
            stage.push(TablesScreen(stage, to))
    stage.notice = stage.preferences.problem or stage.notice
