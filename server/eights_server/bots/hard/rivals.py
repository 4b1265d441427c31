"""The other seats as one seat sees them, and their part of the network's input."""

from math import sqrt
from typing import Final

from eights_protocol.cards import Rank, Suit
from eights_server.bots.hard.masks import OF_RANK, Mask
from eights_server.bots.hard.network import pack
from eights_server.bots.hard.odds import Odds
from eights_server.bots.hard.tracker import Clues

# A number of cards as an input. One more card matters most to a few.
SIZE: Final = [sqrt(count) / 2 for count in range(53)]


class Rival:
    """The odds on one hidden hand: `sure` by the rules alone, and `likely` by usual habits too."""

    __slots__ = ("_briefs", "clues", "likely", "row", "suits", "sure")

    def __init__(self, clues: Clues, unseen: Mask, certain: Mask) -> None:
        self.clues = clues
        self.sure = sure = Odds(clues.sure, unseen, certain)
        self.likely = sure if clues.likely == clues.sure else Odds(clues.likely, unseen, certain)
        self.suits = {suit: self.likely.of(cards) for suit, cards in clues.masks.of_suit.items()}
        self._briefs: dict[Suit, bytes] = {}
        wilds, no_wild = sure.of(clues.masks.wilds)
        self.row = pack(
            one_card=clues.count == 1,
            two_cards=clues.count == 2,
            three_cards=clues.count == 3,
            cards=SIZE[clues.count],
            wilds=wilds,
            no_wild=no_wild,
            no_two=sure.none_of(OF_RANK["2"]),
            surprises=min(clues.surprises, 2),
            possible_cards=sure.possible.bit_count() / 26,
        )

    def stuck_on(self, rank: Rank, suit: Suit) -> float:
        """The likely chance of holding nothing to play on such a card."""
        return self.likely.none_of(self.clues.masks.playable[rank][suit])

    def suit_in_full(self, suit: Suit) -> bytes:
        (likely_length, likely_void), clues = self.suits[suit], self.clues
        sure_length, sure_void = self._sure_of(suit)
        return pack(
            likely_length=sqrt(likely_length),
            likely_void=likely_void,
            sure_length=sqrt(sure_length),
            sure_void=sure_void,
            named=clues.named[suit],
            switched_to=clues.switched[suit],
        )

    def suit_in_brief(self, suit: Suit) -> bytes:
        if suit not in self._briefs:
            self._briefs[suit] = pack(
                likely_void=self.suits[suit][1],
                sure_void=self._sure_of(suit)[1],
                leaning=self.clues.leaning(suit),
            )
        return self._briefs[suit]

    def _sure_of(self, suit: Suit) -> tuple[float, float]:
        if self.sure is self.likely:
            return self.suits[suit]
        return self.sure.of(self.clues.masks.of_suit[suit])


def rivals_of(seat: int, everyone: list[Clues], unseen: Mask, stock: Mask) -> dict[int, Rival]:
    """The other seats. A card that cannot be in the stock, and fits only one hand, is certain."""
    others = {at: clues for at, clues in enumerate(everyone) if at != seat}
    in_hands = unseen & ~stock
    allowed, fits_one, fits_several = dict.fromkeys(others, 0), 0, 0
    if in_hands:
        for at, clues in others.items():
            for mask, _ in clues.sure:
                allowed[at] |= mask
            fits_several |= fits_one & allowed[at]
            fits_one |= allowed[at]
    return {
        at: Rival(clues, unseen, in_hands & allowed[at] & ~fits_several)
        for at, clues in others.items()
    }
