"""The table's story in plain sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from eights_client.model.words import Phrase, Pip, counted, listed, third_person
from eights_protocol.cards import Card, Rank
from eights_protocol.events import (
    Cut,
    Dealt,
    Drew,
    Event,
    HandOver,
    LastCard,
    MatchOver,
    MissedCall,
    Passed,
    Played,
    Reshuffled,
    Reversed,
    Skipped,
)

Tone: TypeAlias = Literal["move", "heading", "alert", "chat", "news"]


@dataclass(frozen=True, slots=True)
class Line:
    """`seat` made the move that the line tells. `run` counts draws that may be told as one."""

    phrase: Phrase
    tone: Tone = "move"
    seat: int | None = None
    run: int = 0
    speaker: str = ""  # of a line of chat

    @property
    def told(self) -> Phrase:
        """The line for a face that cannot show who is speaking."""
        return [f"Chat from {self.speaker}: ", *self.phrase] if self.speaker else self.phrase


@dataclass(frozen=True, slots=True)
class Narrator:
    """Tells events to the player in seat `you`, or to a spectator."""

    names: Sequence[str]
    you: int | None
    wilds: Sequence[Rank]  # each seat's wild rank in this hand

    def name(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat]

    def does(self, seat: int, verb: str) -> str:
        """`You play`, `Ben plays`."""
        return f"{self.name(seat)} {verb if seat == self.you else third_person(verb)}"

    def wins(self, winners: Sequence[int], what: str) -> str:
        if len(winners) == 1:
            return f"{self.does(winners[0], 'win')} the {what}"
        mine_first = sorted(winners, key=lambda seat: seat != self.you)
        return f"{listed([self.name(seat) for seat in mine_first])} share the {what}"

    def tell(self, event: Event, drawn: Sequence[Card] = ()) -> Line:
        """`drawn` are the cards of a draw, if the listener knows them."""
        match event:
            case Cut(cards=cards):
                return Line(self._cut(cards))
            case Dealt(number=number, dealer=dealer, starter=starter):
                deals = f"Hand {number}. {self.does(dealer, 'deal')}; the starter is "
                return Line([deals, Pip(starter), "."], "heading")
            case Played(seat=seat, card=card, suit=suit):
                names = " and name " if seat == self.you else " and names "
                named: Phrase = [names, Pip(suit)] if card[0] == self.wilds[seat] else []
                return Line([f"{self.does(seat, 'play')} ", Pip(card), *named, "."], seat=seat)
            case Drew():
                return self._drew(event, drawn)
            case Passed(seat=seat):
                return Line([f"{self.does(seat, 'pass')}."], seat=seat)
            case Reshuffled():
                return Line(["The discards are shuffled into a new stock."])
            case Skipped(seat=seat):
                return Line([f"{self.does(seat, 'miss')} a turn."])
            case Reversed():
                return Line(["Play changes direction."])
            case LastCard(seat=seat):
                has = "have" if seat == self.you else "has"
                return Line([f"{self.name(seat)} {has} one card left!"], "alert")
            case MissedCall(seat=seat, count=count):
                forgets = f'{self.does(seat, "forget")} to call "last card"'
                return Line([f"{forgets}: {counted(count, 'card')} to draw."], "alert")
            case HandOver(winners=winners, blocked=blocked):
                why = "Nobody can play or draw. " if blocked else ""
                return Line([f"{why}{self.wins(winners, 'hand')}."], "heading")
            case MatchOver(winners=winners):
                return Line([f"{self.wins(winners, 'match')}!"], "heading")

    def draws(self, seat: int, count: int) -> Line:
        cards = "a card" if count == 1 else f"{count} cards"
        return Line([f"{self.does(seat, 'draw')} {cards}."], seat=seat, run=count)

    def _drew(self, event: Drew, drawn: Sequence[Card]) -> Line:
        seat, count, owed = event.seat, event.count, event.owed
        cards = _joined([[Pip(card)] for card in drawn])
        if not owed:
            return Line(["You draw ", *cards, "."], seat=seat) if drawn else self.draws(seat, count)
        taken = counted(owed, "card") if count == owed else f"{count} of {owed} cards"
        which: Phrase = [": ", *cards] if drawn else []
        return Line([f"{self.does(seat, 'take')} {taken} owed", *which, "."], seat=seat)

    def _cut(self, cards: Sequence[Card | None]) -> Phrase:
        cuts: list[Phrase] = [
            ["you cut " if seat == self.you else f"{self.names[seat]} cuts ", Pip(card)]
            for seat, card in enumerate(cards)
            if card
        ]
        return ["Cut for dealer: ", *_joined(cuts), "."]


def _joined(phrases: Sequence[Phrase]) -> Phrase:
    return [part for phrase in phrases for part in (", ", *phrase)][1:]
