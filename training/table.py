"""One training table on the product's engine, which stops whenever a network has to choose."""

from dataclasses import dataclass
from random import Random
from typing import Final

from eights_protocol.cards import parse_move
from eights_protocol.rules import Rules
from eights_server.arena.results import Results
from eights_server.arena.table import first_hand, rooms_for, seeded_shuffle
from eights_server.bots.hard.candidates import Candidate, candidates
from eights_server.bots.hard.features import View
from eights_server.bots.hard.masks import mask_of
from eights_server.bots.hard.tracker import Tracker
from eights_server.bots.levels import make_bot
from eights_server.game.match import Match
from eights_server.game.view import state_for
from training.mix import Role
from training.reward import delay_cost, hand_reward

_LAMBDA: Final = 0.75


@dataclass(slots=True)
class Choice:
    """One of the learner's choices, and what came of it."""

    rows: bytes  # the features of each move
    no_answer: list[bool]  # for each move; a target to learn from, never an input
    picked: int
    chance: float  # with which it was picked
    expected: float  # reward, before picking
    expected_after: float
    delay_cost: float  # paid before this choice
    earned: float = 0.0  # the λ-return, once the hand is over


class TrainingTable:
    """Plays match after match, and owns the learner's choices until their hand is over.

    It moves for easy and medium itself. The caller moves for the networks: `advance`, score the
    `rows`, then `play`. Finished choices go to `finished`, and seat 0's results to `results`.
    """

    def __init__(
        self,
        rules: Rules,
        players: list[Role],
        random: Random,
        finished: list[Choice],
        results: Results,
    ) -> None:
        self._rules, self._players, self._random = rules, players, random
        self._finished, self._results = finished, results
        self._bots = [make_bot(each) if each in ("easy", "medium") else None for each in players]
        self._rooms = rooms_for(rules, len(players))
        self._followed = 0  # events that the tracker has read
        self._deal(None)

    def advance(self) -> Role:
        """Play on to a network's next choice. Say whose it is, and describe its moves in `rows`."""
        while True:
            match = self._match
            hand = match.hand
            if hand.outcome:
                self._settle()
                self._deal(match if match.winner is None else None)
            elif len(hand.legal) == 1:
                match.apply(hand.legal[0])
            elif bot := self._bots[hand.turn]:
                match.apply(bot.choose(self._rooms[hand.turn], state_for(match, hand.turn)))
            else:
                self._weighed = candidates(hand.legal, hand.hands[hand.turn])
                if len(self._weighed) > 1:
                    break
                match.apply(self._weighed[0].move)
        self._tracker.follow(match.events[self._followed :])
        self._followed = len(match.events)
        self._view = View(self._tracker, hand.turn, hand.hands[hand.turn], hand.penalty)
        self.rows = [self._view.row(*each) for each in self._weighed]
        return self._players[hand.turn]

    def record(
        self, kept: list[int], picked: int, chance: float, expected: float, expected_after: float
    ) -> None:
        """Keep the learner's choice among the `kept` moves, which include the one `picked`."""
        hand = self._match.hand
        choice = Choice(
            b"".join([self.rows[at] for at in kept]),
            [self._has_no_answer(self._weighed[at]) for at in kept],
            kept.index(picked),
            chance,
            expected,
            expected_after,
            delay_cost(hand.reshuffles),
        )
        self._choices[hand.turn].append(choice)

    def play(self, picked: int) -> None:
        self._match.apply(self._weighed[picked].move)

    def _has_no_answer(self, candidate: Candidate) -> bool:
        if not (play := parse_move(candidate.move)):
            return False
        seat = self._view.next_seat(*candidate)
        suit = candidate.then[-1][1] if candidate.then else play.suit
        playable = self._tracker.clues[seat].masks.playable[play.rank][suit]
        return not mask_of(self._match.hand.hands[seat]) & playable

    def _deal(self, ongoing: Match | None) -> None:
        seats = len(self._players)
        if ongoing:
            self._match = ongoing.next_hand(seeded_shuffle(self._random, seats))
        else:
            dealer = self._random.randrange(seats)
            self._match = first_hand(self._rules, seats, dealer, self._random)
        dealt = self._match.events[0]
        assert dealt.type == "dealt"
        self._tracker = Tracker(self._rules, dealt)
        self._followed = 1
        self._choices: list[list[Choice]] = [[] for _ in range(seats)]

    def _settle(self) -> None:
        """Work back from the hand's reward to what each choice earned, by Expected Sarsa(λ)."""
        match = self._match
        assert match.hand.outcome
        for seat, choices in enumerate(self._choices):
            if not choices:
                continue
            ahead = hand_reward(match, self._tracker.dealt.scores, seat)
            paid = delay_cost(match.hand.reshuffles)
            for choice in reversed(choices):
                choice.earned = ahead - (paid - choice.delay_cost)
                ahead = choice.expected + _LAMBDA * (choice.earned - choice.expected_after)
                paid = choice.delay_cost
            self._finished += choices
        winners = match.hand.outcome.winners
        self._results.hands.add(1 / len(winners) if 0 in winners else 0)
        self._results.at_limit.add(match.hand.reshuffles >= self._rules.max_reshuffles)
        if match.winner is not None:
            self._results.matches.add(match.winner == 0)
