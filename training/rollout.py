"""Playing many tables at once on the product's engine, and keeping the learner's choices."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Final

import numpy as np

from eights_protocol.cards import DRAW, PASS, Move
from eights_server.bots.features import View, distinct
from eights_server.bots.hard import LIKING, REWARD
from eights_server.bots.levels import make_bot
from eights_server.bots.masks import PLAYABLE, mask_of
from eights_server.bots.network import Network
from eights_server.bots.seating import rooms_for, seeded_shuffle
from eights_server.bots.tracker import Tracker
from eights_server.game.match import Match
from eights_server.game.view import state_for
from training.learning import softmax
from training.mix import pick_table
from training.reward import hand_reward, tedium

_LAMBDA: Final = 0.75


@dataclass(slots=True)
class Choice:
    rows: bytes
    no_answer: list[bool]  # for each move; a target to learn from, never an input
    tedium: float  # paid before this choice
    picked: int = 0
    chance: float = 0.0  # with which it was picked
    expected: float = 0.0  # reward, before picking
    expected_after: float = 0.0
    earned: float = 0.0  # the λ-return


class Table:
    """Plays match after match, stopping whenever a learner has a choice to make."""

    def __init__(self, random: Random, finished: list[Choice], tally: Counter[str]) -> None:
        self._random, self._finished, self._tally = random, finished, tally
        self._rules, levels = pick_table(random)
        self._seats = len(levels)
        self._bots = [None if level == "hard" else make_bot(level) for level in levels]
        self._rooms = rooms_for(self._rules, self._seats)
        self._label = f"{self._rules.preset}/{self._seats}/{'+'.join(sorted(set(levels[1:])))}"
        self._moves: list[Move] = []
        self._deal(None)

    def next_choice(self) -> Choice:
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
                break
        self._tracker.follow(match.events[self._followed :])
        self._followed = len(match.events)
        view = View(self._tracker, hand.turn, hand.hands[hand.turn], hand.penalty)
        self._moves = moves = distinct(hand.legal)
        held = [*map(mask_of, hand.hands)]
        no_answer = [
            move not in (DRAW, PASS)
            and not held[view.next_seat(move)] & PLAYABLE[move[0]][move[-1]]
            for move in moves
        ]
        choice = Choice(b"".join(map(view.row, moves)), no_answer, tedium(hand.reshuffles))
        self._choices[hand.turn].append(choice)
        return choice

    def play(self, picked: int) -> None:
        self._match.apply(self._moves[picked])

    def _deal(self, ongoing: Match | None) -> None:
        shuffle, seats = seeded_shuffle(self._random, self._seats), self._seats
        if ongoing:
            self._match = ongoing.next_hand(shuffle)
        else:
            dealer = self._random.randrange(seats)
            self._match = Match.deal(self._rules, shuffle, 1, dealer, [0] * seats)
        self._tracker, self._followed = Tracker(self._rules, self._match.events[0]), 1
        self._choices: list[list[Choice]] = [[] for _ in range(seats)]

    def _settle(self) -> None:
        match = self._match
        for seat, choices in enumerate(self._choices):
            if not choices:
                continue
            ahead = hand_reward(match, self._tracker.dealt.scores, seat)
            paid = tedium(match.hand.reshuffles)
            for choice in reversed(choices):
                choice.earned = ahead - (paid - choice.tedium)
                ahead = choice.expected + _LAMBDA * (choice.earned - choice.expected_after)
                paid = choice.tedium
            self._finished += choices
        self._tally[f"{self._label} hands"] += 1
        self._tally[f"{self._label} won"] += 0 in match.hand.outcome.winners
        self._tally[f"{self._label} jammed"] += match.hand.reshuffles >= 25


class Rollout:
    def __init__(self, seed: str, tables: int) -> None:
        random = Random(seed)
        self.tally: Counter[str] = Counter()
        self._finished: list[Choice] = []
        self._tables = [Table(random, self._finished, self.tally) for _ in range(tables)]
        self._noise = np.random.default_rng(random.getrandbits(64))

    def collect(self, network: Network, count: int) -> list[Choice]:
        """Play on until `count` choices have seen the end of their hands."""
        while len(self._finished) < count:
            self._step(network)
        batch = self._finished[:count]
        del self._finished[:count]
        return batch

    def _step(self, network: Network) -> None:
        choices = [table.next_choice() for table in self._tables]
        sizes = np.array([len(choice.no_answer) for choice in choices])
        starts = sizes.cumsum() - sizes
        outputs = network(choice.rows for choice in choices)
        chances = softmax(outputs[:, LIKING], starts, sizes)
        # The first to finish a race of exponential clocks is a fair sample of their rates.
        race = chances / self._noise.exponential(size=len(chances))
        rows = np.flatnonzero(race == np.maximum.reduceat(race, starts).repeat(sizes))
        expected = np.add.reduceat(chances * outputs[:, REWARD], starts)
        columns = rows - starts, chances[rows], expected, outputs[rows, REWARD]
        for table, choice, *values in zip(
            self._tables, choices, *(column.tolist() for column in columns), strict=True
        ):
            choice.picked, choice.chance, choice.expected, choice.expected_after = values
            table.play(choice.picked)
