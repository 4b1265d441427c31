"""The optional powers, numbered as in docs/rules.md."""

import pytest

from eights_protocol.errors import Refusal
from eights_protocol.events import Drew, Reshuffled, Reversed, Skipped
from tests.support.positions import play, position


@pytest.mark.parametrize("card", ["2S", "QS", "AS", "JS"])
def test_classic_has_no_powers(card):
    hand = position("7S", [f"{card} KC KD", "KH", "QH"])

    assert len(play(hand, card)) == 1
    assert (hand.turn, hand.penalty, hand.direction) == (1, 0, 1)


def test_15_after_a_two_one_draw_takes_both_cards_and_ends_the_turn():
    hand = position("7H", ["2H KC", "3H", "KD"], stock="4H 5H 6H", draw_two=True)
    play(hand, "2H")

    assert play(hand, "draw") == [Drew(seat=1, count=2, owed=2)]
    assert (hand.hands[1], hand.turn, hand.penalty) == (["3H", "4H", "5H"], 2, 0)


def test_15_neither_an_eight_nor_a_two_is_a_defence():
    hand = position("7H", ["2H KC", "8S 2S 3H"], draw_two=True)
    play(hand, "2H")

    assert hand.legal == ["draw"]
    with pytest.raises(Refusal, match="You have to pick up 2 cards"):
        hand.apply("8S:S")


def test_16_stacking_passes_the_debt_on_plus_two_and_is_a_choice():
    hand = position("7H", ["2H KC", "2S 8S 3H", "KD"], draw_two=True, stacking=True)
    play(hand, "2H")
    assert hand.legal == ["2S", "draw"]
    play(hand, "2S")

    assert play(hand, "draw") == [Drew(seat=2, count=4, owed=4)]


@pytest.mark.parametrize(
    ("held", "sentence"),
    [
        ("2S 3H", "You have to pick up 2 cards or play a 2."),
        ("4S 3H", "You have to pick up 2 cards."),
    ],
)
def test_16_a_refusal_suggests_stacking_only_to_someone_who_can(held, sentence):
    hand = position("7H", ["2H KC", held], draw_two=True, stacking=True)
    play(hand, "2H")
    with pytest.raises(Refusal) as refused:
        hand.apply("3H")

    assert str(refused.value) == sentence


def test_17_the_queen_of_spades_costs_five_and_cannot_be_answered():
    hand = position("7S", ["QS KC", "2S QH 8S", "KD"], preset="party")
    play(hand, "QS")

    assert hand.legal == ["draw"]
    assert play(hand, "draw") == [Drew(seat=1, count=5, owed=5)]
    assert hand.turn == 2


def test_17_it_replaces_that_queens_skip():
    hand = position("7S", ["QS KC KH", "3S", "KD"], spade_queen=True, skip="queen")

    assert len(play(hand, "QS")) == 1
    assert (hand.turn, hand.penalty) == (1, 5)


@pytest.mark.parametrize(("skip", "card"), [("ace", "AH"), ("queen", "QH")])
def test_18_the_skip_card_costs_the_next_player_their_turn(skip, card):
    hand = position("7H", [f"{card} KC KS", "3H", "KD"], skip=skip)

    assert play(hand, card)[-1] == Skipped(seat=1)
    assert hand.turn == 2


def test_18_with_two_seats_the_same_player_goes_again_with_a_fresh_draw_limit():
    hand = position("7H", ["KC KS", "3H"], stock="AH 3C", skip="ace", draw_limit=1)
    play(hand, "draw AH")

    assert (hand.turn, hand.legal) == (0, ["draw"])


def test_19_a_jack_reverses_the_direction():
    hand = position("7H", ["JH KC KS", "3H", "KD"], reverse=True)

    assert play(hand, "JH")[-1] == Reversed()
    assert (hand.turn, hand.direction) == (2, -1)


def test_19_with_two_seats_it_changes_nothing():
    hand = position("7H", ["JH KC KS", "3H"], reverse=True)

    assert len(play(hand, "JH")) == 1
    assert (hand.turn, hand.direction) == (1, 1)


def test_20_who_owes_more_than_can_be_drawn_takes_what_there_is():
    hand = position("7S", ["QS KC", "3H"], stock="4C", under="5C", spade_queen=True)

    assert play(hand, "QS draw") == [Reshuffled(), Drew(seat=1, count=3, owed=5)]
    assert (hand.hands[1], hand.penalty) == (["3H", "4C", "5C", "7S"], 0)


def test_20_that_may_be_nothing():
    hand = position("7H", ["2H KC", "3H"], stock="", draw_two=True, max_reshuffles=0)

    assert play(hand, "2H draw") == [Drew(seat=1, count=0, owed=2)]
    assert (hand.turn, hand.penalty) == (0, 0)
