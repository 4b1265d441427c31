"""Choosing one of the legal moves in steps: a card, and then a suit if it needs one."""

from collections import Counter

from eights_client.model.joined_room import JoinedRoom
from eights_client.model.words import SUIT_ORDER, Phrase, in_order
from eights_protocol.cards import DRAW, Card, Play, Suit, card_of, parse_move, plays_in


class MovePicker:
    """Owns the cursor in the player's hand, a half-made move, and why the last one was refused."""

    def __init__(self, joined: JoinedRoom) -> None:
        self._joined, self._game = joined, joined.game
        self._cursor: Card | None = None  # only if the player has moved it
        self.naming: Card | None = None  # picked, and waiting for its suit
        self.selected_suit: Suit = SUIT_ORDER[0]  # what Enter would name for it
        self.refusal: Phrase = []

    @property
    def cards(self) -> list[Card]:
        """The hand, in the player's order."""
        return in_order(self._game.hand, self._joined.preferences.now.sort)

    @property
    def selected(self) -> Card | None:
        """What Enter plays: the cursor's card, a hinted one, one just drawn, or one not wild."""
        game = self._game
        if self._cursor in game.hand:
            return self._cursor
        if game.hint:
            return card_of(game.hint.move)
        playable, wild = game.playable, game.wild
        choices = [card for card in self.cards if card in playable]
        return min(
            choices, key=lambda card: (card not in game.drawn, card[0] == wild), default=None
        )

    def select(self, card: Card | None) -> None:
        """Move the cursor, or with None put it back on the suggested card."""
        self._cursor, self.refusal = card, []

    def refuse(self, why: Phrase) -> None:
        """Say why, and put the cursor back where Enter does something."""
        self._cursor, self.refusal = None, why

    def state_changed(self) -> None:
        game, playable = self._game, self._game.playable
        self.naming, self.refusal = None, []
        outdated = self._cursor not in playable or playable.intersection(game.drawn)
        if game.result or (game.legal and outdated):
            self._cursor = None

    def pick(self, card: Card, suit: Suit | None = None) -> None:
        """Play a card, or start to if it needs a suit. Out of turn this only moves the cursor."""
        self.select(card)
        self.naming = None
        plays = [play for play in plays_in(self._game.legal) if play.card == card]
        if suit and len(plays) > 1:
            plays = [play for play in plays if play.suit == suit]
        if len(plays) > 1:
            self.naming, self.selected_suit = card, self._suggested_suit(card)
        else:
            # A card that does not fit is sent too, and the server says why not.
            self._joined.move((plays[0] if plays else Play(card)).move)

    def name_suit(self, suit: Suit) -> None:
        if self.naming:
            self.pick(self.naming, suit)

    def cancel(self) -> None:
        self.naming = None

    def draw_or_pass(self) -> None:
        self.select(None)
        self._joined.move(self._game.other_move or DRAW)

    def suit_counts(self) -> dict[Suit, int]:
        """The cards of each suit that naming it would help: all but the wild ones."""
        wild = self._game.wild
        held = Counter(card[1] for card in self._game.hand if card[0] != wild)
        return {suit: held[suit] for suit in SUIT_ORDER}

    def _suggested_suit(self, card: Card) -> Suit:
        hinted = parse_move(self._game.hint.move) if self._game.hint else None
        if hinted and hinted.card == card:
            return hinted.suit
        counts = self.suit_counts()
        return max(counts, key=counts.__getitem__)
