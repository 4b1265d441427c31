"""Being at a table, by typed commands."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Final

from eights_client.failure import Failure
from eights_client.model.captions import SETTLE_SECONDS
from eights_client.model.review import Walk
from eights_client.model.rulebook import rules_in_words
from eights_client.model.visit import Visit
from eights_client.model.words import typed_suit
from eights_client.net.client import Client
from eights_client.plain import reports
from eights_client.plain.announcer import Announcer, line_in_words
from eights_client.plain.console import Console
from eights_client.plain.reading import typed_play, typed_setting
from eights_protocol.cards import DRAW, PASS, SUIT_NAMES, Card, Suit, card_name, play_of
from eights_protocol.record import Tampered
from eights_protocol.requests import Back, Join, Remove, Reopen
from eights_protocol.text import clean_name
from eights_protocol.updates import Error, RoomInfo, Said

HELP: Final = (
    "Enter alone does the suggested thing.",
    "To play, type a card: 7h, 10d, queen of spades. For an 8, add a suit: 8h spades.",
    "Other moves: draw, pass. Advice: hint.",
    "To look: hand, top, counts, scores, turn, log, rules, seats, options.",
    "To chat: say, then your message.",
    "Between hands: review. After a match: again. While watching: join.",
    "For the host: start, set with an option and a value, remove with a name, lobby.",
    "To go: quit keeps your seat, and leave gives it up.",
)
_LOG_LINES: Final = 20
_ANSWERED: Final = ("say", "chat", "set", "start", "remove", "join", "lobby")
_ANSWER_SECONDS: Final = 1.0


class PlainTable:
    def __init__(self, console: Console, client: Client, visit: Visit) -> None:
        self._console, self._client, self._visit = console, client, visit
        self._game = visit.game
        self._announcer = Announcer(console, visit)
        self._heard = asyncio.Event()
        self._eight: Card | None = None  # picked, and waiting for its suit
        self._asked: object = None  # the deal that this player has asked for
        self._result_at = 0.0
        self._answers = 0
        self.leaving = False  # for good

    async def run(self) -> None:
        """Raises Failure if sent away."""
        self._console.say("Type help for the commands.")
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._obey())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _listen(self) -> None:
        game = self._game
        async for news in self._visit.session:
            state, result = game.state, game.result
            self._announcer.hear(news)
            if game.state is not state:
                self._eight = None
            if game.result != result:
                self._result_at = time.monotonic()
            self._answers += isinstance(news, RoomInfo | Said | Error)
            self._heard.set()
        raise Failure("ended", self._visit.link.message)

    async def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._heard.clear()
            await self._heard.wait()

    async def _obey(self) -> None:
        game, visit = self._game, self._visit
        await self._until(lambda: game.state or (game.next_deal and visit.in_lobby))
        while (line := await self._console.read()) is not None:
            if not line and self._console.scripted:
                await self._until(self._enter_is_awaited)
            word, _, rest = line.removeprefix("/").partition(" ")
            if word.lower() == "leave":
                self.leaving = True
                return
            if word.lower() in ("quit", "exit") or (not line and self._enter_leaves()):
                return
            try:
                await self._do(line, word.lower(), rest)
            except (ValueError, Failure, Tampered) as problem:
                self._console.say(str(problem))
            await self._until(lambda: not (visit.moving or visit.hinting))
        if game.room.you is None:
            await self._until(lambda: game.match_result)  # a spectator needs no input

    def _enter_is_awaited(self) -> bool:
        game = self._game
        if self._visit.link.status != "online":
            return False
        if game.state and not game.result:
            return bool(game.legal) or game.covered
        wanted = game.awaited if game.result else game.hosting
        return bool(
            game.match_result
            or (wanted and game.next_deal and self._asked != game.next_deal.commitment)
        )

    def _settled(self) -> bool:
        return self._console.scripted or time.monotonic() > self._result_at + SETTLE_SECONDS

    def _enter_leaves(self) -> bool:
        return self._game.match_result is not None and self._settled()

    async def _do(self, line: str, word: str, rest: str) -> None:
        game, visit = self._game, self._visit
        actions: dict[str, Callable[[], object]] = {
            "": self._enter,
            "draw": lambda: self._move(DRAW),
            "pass": lambda: self._move(PASS),
            "hint": visit.ask_hint,
            "say": lambda: visit.say(rest),
            "set": lambda: visit.send(typed_setting(game.room, rest)),
            "remove": lambda: visit.send(Remove(name=clean_name(rest))),
            "join": lambda: visit.send(Join(code=game.room.code)),
            "back": lambda: visit.send(Back()),
            "lobby": lambda: visit.send(Reopen()),
            "cancel": self._cancel,
            **dict.fromkeys(("start", "ready", "again"), self._carry_on),
        }
        actions["chat"] = actions["say"]
        if self._eight and (suit := typed_suit(line)):
            self._play(self._eight, suit)
        elif play := typed_play(line):
            self._play(*play)
        elif word in actions:
            actions[word]()
            if word in _ANSWERED:
                await self._answer()
        elif word == "review":
            await self._review()
        else:
            self._console.say(*self._report(word))

    async def _answer(self) -> None:
        """Let the table answer, since the next line may build on what this one changed."""
        before = self._answers
        with suppress(TimeoutError):
            await asyncio.wait_for(self._until(lambda: self._answers > before), _ANSWER_SECONDS)

    def _report(self, word: str) -> Iterable[str]:
        game = self._game
        match word:
            case "help" | "?":
                return HELP
            case "hand" | "cards":
                return [reports.own_hand(game, self._visit.preferences.now.sort)]
            case "top":
                return [reports.top_card(game)]
            case "counts":
                return [reports.counts(game)]
            case "scores" | "score":
                return [reports.scores(game)]
            case "seats":
                return [reports.seats(game), *self._visit.session.invites]
            case "turn":
                return [self._announcer.prompt()]
            case "log":
                return map(line_in_words, game.log.since(max(0, game.log.total - _LOG_LINES)))
            case "rules":
                return rules_in_words(game.room.rules)
            case "options":
                return reports.options(game)
        return ["That is neither a card nor a command. Type help for the list."]

    def _enter(self) -> None:
        game = self._game
        if game.covered:
            self._visit.send(Back())
        elif self._eight:
            self._play(self._eight, game.suggested_suit(self._eight))
        elif card := self._announcer.suggestion:
            self._play(card, None)
        elif game.other_move:
            self._move(game.other_move)
        elif not self._enter_is_awaited():
            self._console.say(self._announcer.prompt())
        elif self._settled():
            self._carry_on()

    def _carry_on(self) -> None:
        self._asked = self._game.next_deal and self._game.next_deal.commitment
        self._visit.carry_on()

    def _play(self, card: Card, suit: Suit | None) -> None:
        game = self._game
        moves = game.moves_for(card)
        if len(moves) < 2:
            self._move(moves[0] if moves else card)
        elif suit:
            self._move(play_of(card, suit))
        else:
            self._eight = card
            held = ", ".join(f"{n} of {SUIT_NAMES[suit]}" for suit, n in game.suit_counts().items())
            self._console.say(
                f"Name a suit for the {card_name(card)}, or type cancel. You hold {held}. "
                f"Enter names {SUIT_NAMES[game.suggested_suit(card)]}."
            )

    def _cancel(self) -> None:
        self._eight = None
        self._console.say(self._announcer.prompt())

    def _move(self, move: str) -> None:
        if not self._game.legal:
            raise ValueError("It is not your turn.")
        self._visit.move(move)

    async def _review(self) -> None:
        if not (checked := self._visit.checked):
            raise ValueError("A hand can be reviewed once it is over.")
        walk = Walk([checked.record], checked.seat)
        await walk.judge(self._client, self._visit.session)
        self._console.say(*reports.hand_review(walk), walk.note, self._announcer.prompt())
