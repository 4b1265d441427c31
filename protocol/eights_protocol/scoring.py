"""Who wins a hand, what it scores, and when a match is won.

The server's engine scores with these functions, and a client checks a match file with them.
"""

from collections.abc import Sequence

from eights_protocol.cards import Card, hand_value
from eights_protocol.rules import Rules


def hand_winners(hands: Sequence[Sequence[Card]]) -> list[int]:
    """The seats left with the fewest points, and among those the fewest cards.

    That is the player who went out or, in a blocked hand, one or more who did not.
    """
    standings = [(hand_value(held), len(held)) for held in hands]
    best = min(standings)
    return [seat for seat, standing in enumerate(standings) if standing == best]


def hand_points(rules: Rules, hands: Sequence[Sequence[Card]], winners: Sequence[int]) -> list[int]:
    """What a finished hand adds to each seat's score."""
    left = [0 if seat in winners else hand_value(held) for seat, held in enumerate(hands)]
    if rules.scoring == "penalty":
        return left
    return [sum(left) if seat in winners else 0 for seat in range(len(hands))]


def match_winner(rules: Rules, number: int, scores: Sequence[int]) -> int | None:
    """The winner once hand `number` has given these totals. After a tie the match goes on."""
    due = number >= rules.hands if rules.hands else max(scores) >= rules.target
    best = max(scores) if rules.scoring == "winner" else min(scores)
    return scores.index(best) if due and scores.count(best) == 1 else None
