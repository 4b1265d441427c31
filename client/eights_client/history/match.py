"""The record of a finished match, as one player saw it."""

from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from eights_protocol.events import MatchOver
from eights_protocol.fields import Id, Model, SeatField
from eights_protocol.record import HandRecord, Tampered, replay


class MatchRecord(Model):
    """`hands` are in order. One that ended while the player was away can be missing."""

    version: Literal[1] = 1
    match: Id
    finished_at: Annotated[float, Field(ge=0, lt=2**33)]
    seat: SeatField
    hands: Annotated[list[HandRecord], Field(min_length=1, fail_fast=True)]

    @model_validator(mode="after")
    def _is_one_finished_match(self) -> Self:
        seats = {len(hand.players) for hand in self.hands}
        if len(seats) > 1 or self.seat >= min(seats):
            raise ValueError("The hands are not from one table.")
        if not isinstance(end := self.hands[-1].events[-1], MatchOver) or not end.winners:
            raise ValueError("The match has no result.")
        return self

    @property
    def winners(self) -> list[int]:
        result = self.hands[-1].events[-1]
        assert isinstance(result, MatchOver)
        return result.winners

    def check(self) -> None:
        """Raises Tampered unless every card follows from its shuffle and the scores add up."""
        for hand in self.hands:
            try:
                replay(hand)
                _check_result(hand)
            except Tampered as tampered:
                raise Tampered(f"Hand {hand.dealt.number}: {tampered}") from None
        for earlier, later in pairwise(self.hands):
            gap = later.dealt.number - earlier.dealt.number
            if gap < 1 or (gap == 1 and later.dealt.scores != earlier.result.scores):
                raise Tampered(f"Hand {later.dealt.number} does not follow the one before it.")


def _check_result(hand: HandRecord) -> None:
    result = hand.result
    went_out = [seat for seat, cards in enumerate(result.hands) if not cards]
    if not result.winners or (not result.blocked and result.winners != went_out):
        raise Tampered("The winner is not the player who went out.")
    if [*map(sum, zip(hand.dealt.scores, result.points, strict=True))] != result.scores:
        raise Tampered("The scores do not add up.")
