"""Starting the line-by-line client where it was asked to, and its menus."""

import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from getpass import getpass
from typing import Final

from eights_client.failure import Failure
from eights_client.model.opening import (
    Destination,
    ToHistory,
    ToList,
    ToReview,
    ToTable,
    deletion_warning,
    hosting,
    joining,
    listing_facts,
    player_name,
    resume_label,
    resuming,
    solo,
    usual_table,
)
from eights_client.model.record import match_details, match_line, record_lines
from eights_client.model.review import Walk
from eights_client.model.visit import Visit
from eights_client.model.words import when
from eights_client.net.client import Client
from eights_client.net.discovery import NOTHING_FOUND, list_tables
from eights_client.plain.console import Console
from eights_client.plain.reports import hand_review
from eights_client.plain.table import PlainTable
from eights_client.saved.history.store import History
from eights_client.saved.seats import SavedSeat
from eights_client.saved.settings import HOSTED_SEATS, Preferences

_LISTED_MATCHES: Final = 20


async def run_plain(client: Client, preferences: Preferences, to: Destination) -> None:
    console = Console()
    to = to or await _home(console, client, preferences)
    while to:
        match to:
            case ToTable():
                to = await _sit(console, client, preferences, to)
            case ToList():
                to = await _pick_table(console, client, to)
            case ToHistory():
                return _tell_history(console, to.history)
            case ToReview():
                return await _tell_match(console, client, to)
    return None


async def _home(console: Console, client: Client, preferences: Preferences) -> Destination:
    now = preferences.now
    choices: list[tuple[str, Destination]] = [
        ("Play the computer", solo(usual_table(now))),
        ("Set up a game", solo(usual_table(now), deal=False)),
        ("Host a table", hosting(usual_table(now, seats=HOSTED_SEATS, listed=True))),
        ("Join a table", ToList()),
        ("History", ToHistory(client.history or History())),
    ]
    games = {str(number): saved for number, saved in enumerate(client.saved(), len(choices) + 1)}
    choices += [(". ".join(resume_label(saved)), resuming(saved)) for saved in games.values()]
    console.say("Crazy Eights.")
    delete = partial(_delete, console, client, games) if games else None
    return await _choose(console, choices, watch=False, delete=delete)


async def _delete(
    console: Console, client: Client, games: dict[str, SavedSeat], number: str
) -> None:
    if not (saved := games.get(number)):
        console.say("Type delete and the number of a saved game.")
        return
    console.say(f"{deletion_warning(saved).rstrip('.')}. Type yes to delete this game.")
    if (await console.read() or "").lower() != "yes":
        console.say("It is kept.")
        return
    client.forget(saved)
    del games[number]
    console.say("It is deleted.")


async def _pick_table(console: Console, client: Client, to: ToList) -> Destination:
    found = await list_tables(to.server, client.password)
    choices: list[tuple[str, Destination]] = [
        (
            f"{one.listing.host}'s table: {', '.join(listing_facts(one.listing))}",
            joining(one, watch=to.watch),
        )
        for one in found
    ]
    console.say("" if found else NOTHING_FOUND)
    return await _choose(console, choices, watch=to.watch)


async def _choose(
    console: Console,
    choices: Sequence[tuple[str, Destination]],
    *,
    watch: bool,
    delete: Callable[[str], Awaitable[None]] | None = None,
) -> Destination:
    numbered = {str(number): to for number, (_, to) in enumerate(choices, 1)}
    console.say(*(f"{number}. {label}." for number, (label, _) in enumerate(choices, 1)))
    ask = "Type a number, a table's code or address, or quit. Enter chooses 1."
    console.say(ask if choices else "Type a table's code or address, or quit.")
    console.say("To delete a saved game, type delete and its number." if delete else "")
    while (line := await console.read()) is not None and line.lower() not in ("quit", "exit"):
        if not line or (line.isdecimal() and len(line) < 4):
            if to := numbered.get(line or "1"):
                return to
            if not line:
                break
            console.say(f"There is no number {line}.")
            continue
        word, _, rest = line.partition(" ")
        try:
            if not delete or word.lower() != "delete":
                return joining(line, watch=watch)
            await delete(rest.strip())
        except Failure as failure:
            console.say(str(failure))
    return None


async def _sit(
    console: Console, client: Client, preferences: Preferences, to: ToTable
) -> Destination:
    """Returns where to go instead, if the table needs choosing or a password first."""
    try:
        session = await to.opening(client, player_name(preferences.now))
    except Failure as failure:
        if failure.code == "which_table" and to.choice:
            return to.choice
        if failure.code != "wrong_password" or console.scripted:
            raise
        client.password = getpass(f"{failure} Password: ")
        return to if client.password else None
    visit = Visit(session, preferences, time.monotonic, dealing=to.dealing)
    table = PlainTable(console, client, visit)
    await table.run()
    await (session.leave() if table.leaving else session.close())
    return None


def _tell_history(console: Console, history: History) -> None:
    matches = history.matches(_LISTED_MATCHES)
    if not matches:
        console.say("No finished match yet.")
        return
    console.say(*record_lines(history.tally()))
    for match in matches:
        summary = " ".join(match_line(match).split())
        console.say(
            f"Match {match.id}, {when(match.finished_at)}. {summary}. {match_details(match)}"
        )
    console.say("To review one, run: eights history NUMBER")


async def _tell_match(console: Console, client: Client, to: ToReview) -> None:
    console.say(to.notice)
    walk = Walk(to.match.hands, to.match.seat)
    for _ in walk.hands:
        await walk.judge(client)
        console.say(*hand_review(walk), walk.note)
        walk.turn_hand(1)
