"""A hand in play: moving the cursor by arrows, typing a card, or clicking one."""

from dataclasses import replace
from functools import partial
from typing import Final

from eights_client.model.action import Action, stepped
from eights_client.model.pages.room import RoomPage
from eights_client.model.words import Pip, rank_label, typed_rank, typed_suit
from eights_client.net.news import News
from eights_client.terminal.draw.canvas import Canvas, Text
from eights_client.terminal.draw.hand import HandView
from eights_client.terminal.draw.log import LogView
from eights_client.terminal.draw.table import TablePicture
from eights_client.terminal.keys import Key
from eights_client.terminal.screens.screen import Screen
from eights_protocol.cards import DRAW, PASS, RANK_NAMES, Card
from eights_protocol.updates import Hint, State

_HOW_TO_TYPE: Final = "Type a card's rank, then its suit: 7h, 10d, qs. Space draws; Ctrl-C quits."
_PROMPT_STYLES: Final = {"alert": "alert", "turn": "turn", "waiting": "panel"}


class TableScreen(Screen[RoomPage]):
    """Owns a card that is half typed. No letter of a card's name may be a command here."""

    log: LogView

    def set_up(self) -> None:
        self._game, self._picker = self.page.game, self.page.picker
        self._rank: str | None = None  # typed, and waiting for its suit
        self._rank_in_turn = False
        self._mistyped = False  # so an Enter, typed from habit, must not play some other card

    def heard(self, news: News) -> None:
        if isinstance(news, Hint):
            self._forget_rank()
        elif isinstance(news, State):
            self._rank_in_turn = False
            if self._mistyped or self._game.result:
                self._select(None)
            if self._game.legal:
                self.log.follow()

    def draw(self, canvas: Canvas) -> None:
        game, picker = self._game, self._picker
        if not game.state:
            canvas.centre(canvas.height // 2, "Shuffling", "dim")
            return
        playable = game.playable if game.legal else None
        hand = HandView(picker.cards, playable, picker.selected, game.drawn, self._pick)
        prompt, style = self._prompt()
        TablePicture(
            self.look, game, game.state.table, hand, self.log, prompt, style, self._click_stock
        ).draw(canvas)

    def _prompt(self) -> tuple[Text, str]:
        if not self._rank or self.page.trouble or self._game.covered:
            prompt = self.page.prompt()
            return self.look.spans(prompt.phrase), _PROMPT_STYLES[prompt.tone]
        if self._mistyped:
            to_quit = " To quit, press Ctrl-C." if self._rank == "Q" else ""
            return f"You hold no {RANK_NAMES[self._rank]}.{to_quit}", "alert"
        typed = f"{rank_label(self._rank)}_ (now c, d, h or s)"
        return (f"Your turn: {typed}", "turn") if self._game.legal else (typed, "panel")

    def keys(self) -> list[Key]:
        game, actions, cards = self._game, self.page.view_commands(), self._picker.cards
        forget = partial(self._select, None)
        keys = [Key("escape backspace", forget, "cancel")] if self._rank else []
        if game.room.you is None:
            return keys + self.keys_for(actions)
        if game.covered:
            arrows = Key("left right up down tab", self.page.joined.take_over)
            return [arrows, *self.keys_for(actions)]
        moves = [action for action in actions if _is_move(action)]
        if self._mistyped:
            keys.append(Key("enter space", forget, "OK"))
        elif moves:
            keys += self._move_keys(moves)
        return [
            *keys,
            Key("right", partial(self._step, 1), "select", self.look.glyphs.across_keys),
            Key("left", partial(self._step, -1)),
            Key("tab down", partial(self._step, 1, playable_only=True)),
            Key("s-tab up", partial(self._step, -1, playable_only=True)),
            Key("home", partial(self._select, next(iter(cards), None))),
            Key("end", partial(self._select, next(reversed(cards), None))),
            *self.keys_for(action for action in actions if not _is_move(action)),
        ]

    def _move_keys(self, moves: list[Action]) -> list[Key]:
        """Enter, and Space. A held Space stops drawing when a card comes that fits."""
        playable, other = self._game.playable, moves[-1]
        default = next((move for move in moves if move.default), other)
        enter = replace(self.key_for(default), names="enter")
        if default.pip in playable:
            enter = replace(enter, label=f"{default.verb} {self.look.label(default.pip)}")
        label = "" if default is other else other.verb
        return [enter, Key(other.key, partial(self.do, other), label, stop=frozenset(playable))]

    def do(self, action: Action) -> None:
        self._forget_rank()
        super().do(action)

    def typed(self, text: str) -> None:
        game, picker, rank = self._game, self._picker, self._rank
        if game.room.you is None:
            return
        picker.refusal = []
        if game.covered:
            self.page.joined.take_over()
        elif rank and (suit := typed_suit(text)):
            self._rank = None
            self._typed_card(rank + suit)
        elif new := typed_rank("10" if text in "01" else text):
            same = new == rank == "T"  # the 0 of a 10 does not make its 1 count as in turn
            self._rank_in_turn = bool(game.legal) and (self._rank_in_turn or not same)
            held = [card for card in picker.cards if card[0] == new]
            picker.select(min(held, key=lambda card: card not in game.playable, default=None))
            self._rank, self._mistyped = new, not held
        elif text != " ":
            self._rank, self._mistyped, picker.refusal = None, bool(rank), [_HOW_TO_TYPE]

    def _typed_card(self, card: Card) -> None:
        if card not in self._game.hand:
            self._picker.refuse(["You do not hold ", Pip(card), "."])
        elif self._rank_in_turn:
            self._pick(card)
        else:
            self._select(card)
        self._mistyped = bool(self._game.legal) and card not in self._game.playable

    def _forget_rank(self) -> None:
        self._rank, self._mistyped = None, False

    def _select(self, card: Card | None) -> None:
        self._forget_rank()
        self._picker.select(card)

    def _step(self, by: int, *, playable_only: bool = False) -> None:
        cards, selected, playable = self._picker.cards, self._picker.selected, self._game.playable
        if playable_only and playable:
            cards = [card for card in cards if card in playable or card == selected]
        if cards:
            self._select(stepped(cards, selected, by) if selected else cards[min(by, 0)])

    def _pick(self, card: Card) -> None:
        self._forget_rank()
        self._picker.pick(card)

    def _click_stock(self) -> None:
        self._forget_rank()
        self._picker.draw_or_pass()


def _is_move(action: Action) -> bool:
    return bool(action.pip) or action.id in (DRAW, PASS)
