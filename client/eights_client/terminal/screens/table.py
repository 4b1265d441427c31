"""A hand in play: choosing a card by arrows, by typing it or with the mouse."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from eights_client.model.captions import hint_caption, pause_caption, turn_caption
from eights_client.model.visit import Visit
from eights_client.model.words import Pip, in_order, rank_label, typed_rank, typed_suit
from eights_client.terminal.draw.canvas import Canvas, Text
from eights_client.terminal.draw.hand import HandView
from eights_client.terminal.draw.log import LogView
from eights_client.terminal.draw.table import TablePicture
from eights_client.terminal.keys import Key
from eights_client.terminal.screens.display import flip_sort
from eights_client.terminal.screens.suits import SuitPicker
from eights_client.terminal.screens.widgets import stepped
from eights_client.terminal.stage import Screen, Stage
from eights_protocol.cards import DRAW, RANK_NAMES, Card
from eights_protocol.requests import Back, Join

_HOW_TO_TYPE: Final = "Type a card's rank, then its suit: 7h, 10d, qs. Space draws; Ctrl-C quits."


class TableScreen(Screen):
    """No letter that can be part of a card's name is a command here."""

    def __init__(self, stage: Stage, visit: Visit, log: LogView) -> None:
        super().__init__(stage)
        self._visit, self._game, self._log = visit, visit.game, log
        self._chosen: Card | None = None  # where the player has moved the cursor
        self._rank: str | None = None  # typed, and waiting for its suit
        self._rank_in_turn = False
        self._mistyped = False  # so an Enter, typed from habit, must not play some other card
        self._remark: Text = ""

    @property
    def _cards(self) -> list[Card]:
        return in_order(self._game.hand, self.stage.preferences.now.sort)

    @property
    def _selected(self) -> Card | None:
        if self._chosen in self._game.hand:
            return self._chosen
        return self._game.suggested_card(self._cards)

    def state_changed(self) -> None:
        game = self._game
        self._remark, self._rank_in_turn = "", False
        if self._mistyped or game.result:
            self._forget_rank()
        if game.legal:
            if self._chosen not in game.playable or game.playable.intersection(game.drawn):
                self._chosen = None
            self._log.follow()

    def refused(self, why: Text) -> None:
        """Say why, and put the cursor back where Enter does something."""
        self._remark, self._chosen = why, None

    def hinted(self) -> None:
        self._choose(None)

    def draw(self, canvas: Canvas) -> None:
        game = self._game
        if not game.state:
            canvas.centre(canvas.height // 2, "Shuffling", "dim")
            return
        playable = game.playable if game.legal else None
        hand = HandView(self._cards, playable, self._selected, game.drawn, self._pick)
        prompt, style = self._prompt()
        TablePicture(
            self.look, game, game.state.table, hand, self._log, prompt, style, self._draw_card
        ).draw(canvas)

    def _prompt(self) -> tuple[Text, str]:
        game = self._game
        ground = "turn" if game.legal else "panel"
        if self._visit.link.status == "reconnecting":
            return self._visit.link.message, "alert"
        if paused := pause_caption(game.room):
            return paused, "alert"
        if game.covered:
            return "A bot is playing for you. Press a key to take over.", "alert"
        if self._rank and self._mistyped:
            quit_too = " To quit, press Ctrl-C." * (self._rank == "Q")
            return f"You hold no {RANK_NAMES[self._rank]}.{quit_too}", "alert"
        if self._rank:
            turn = "Your turn: " if game.legal else ""
            return f"{turn}{rank_label(self._rank)}_ (now c, d, h or s)", ground
        if self._remark:
            return self._remark, "alert"
        if game.hint:
            return self.look.spans(hint_caption(game.hint)), ground
        return self.look.spans(turn_caption(game)), ground

    def keys(self) -> Sequence[Key]:
        game, glyphs = self._game, self.look.glyphs
        keys = [Key("escape backspace", self._forget_rank, "cancel")] if self._rank else []
        if game.room.you is None:
            if not game.room.locked and not game.queued:
                join = partial(self._visit.send, Join(code=game.room.code))
                keys.append(Key("p", join, "play from the next deal"))
            return keys
        if game.covered:
            return [Key("enter left right up down tab", self._take_over, "take over")]
        if self._mistyped:
            keys.append(Key("enter space", self._forget_rank, "OK"))
        elif game.legal:
            keys += self._move_keys()
        keys += [
            Key("right", partial(self._step, 1), "select", glyphs.across_keys),
            Key("left", partial(self._step, -1)),
            Key("tab down", partial(self._step, 1, playable_only=True)),
            Key("s-tab up", partial(self._step, -1, playable_only=True)),
            Key("home", partial(self._choose, next(iter(self._cards), None))),
            Key("end", partial(self._choose, next(reversed(self._cards), None))),
        ]
        if game.legal and game.room.hints:
            keys.append(Key("i", self._visit.ask_hint, "hint"))
        return [*keys, Key("o", partial(flip_sort, self.stage), "sort")]

    def _move_keys(self) -> list[Key]:
        playable, card, other = self._game.playable, self._selected, self._game.other_move or ""
        # Where drawing is illegal Space still asks, and the server says why not.
        space = Key("space", self._draw_card, other if card else "", stop=frozenset(playable))
        if card is None:
            return [Key("enter", self._draw_card, other), space]
        label = f"play {self.look.label(card)}" if card in playable else "why not?"
        return [Key("enter", partial(self._pick, card), label, stop=card), space]

    def typed(self, text: str) -> None:
        if self._game.room.you is None:
            return
        rank, self._remark = self._rank, ""
        if self._game.covered:
            self._take_over()
        elif rank and (suit := typed_suit(text)):
            self._rank = None
            self._typed_card(rank + suit)
        elif new := typed_rank("10" if text in "01" else text):
            same = new == rank == "T"  # the 0 of a 10 does not make its 1 count as in turn
            self._rank_in_turn = bool(self._game.legal) and (self._rank_in_turn or not same)
            self._rank = new
            held = [card for card in self._cards if card[0] == new]
            self._chosen = min(held, key=lambda c: c not in self._game.playable, default=None)
            self._mistyped = not held
        elif text != " ":
            self._rank, self._mistyped, self._remark = None, bool(rank), _HOW_TO_TYPE

    def _typed_card(self, card: Card) -> None:
        if card not in self._game.hand:
            self.refused(self.look.spans(["You do not hold ", Pip(card), "."]))
        elif self._rank_in_turn:
            self._pick(card)
        else:
            self._choose(card)
        self._mistyped = bool(self._game.legal) and card not in self._game.playable

    def _take_over(self) -> None:
        self._visit.send(Back())

    def _forget_rank(self) -> None:
        self._choose(None)

    def _choose(self, card: Card | None) -> None:
        self._chosen, self._rank, self._remark, self._mistyped = card, None, "", False

    def _step(self, by: int, *, playable_only: bool = False) -> None:
        selected, playable = self._selected, self._game.playable
        cards = self._cards
        if playable_only and playable:
            cards = [card for card in cards if card in playable or card == selected]
        if cards:
            self._choose(stepped(cards, selected, by) if selected else cards[min(by, 0)])

    def _pick(self, card: Card) -> None:
        self._choose(card)
        moves = self._game.moves_for(card)
        if len(moves) > 1:
            self.stage.push(SuitPicker(self.stage, self._visit, card))
        else:
            self._visit.move(moves[0] if moves else card)  # the server says why it is illegal

    def _draw_card(self) -> None:
        self._choose(None)
        self._visit.move(self._game.other_move or DRAW)
