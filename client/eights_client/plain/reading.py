"""Reading what a player types: a card, or the word for one of a page's actions."""

import re
from collections.abc import Sequence
from typing import Final

from eights_client.model.action import Action
from eights_client.model.app import Page
from eights_client.model.words import typed_rank, typed_suit
from eights_protocol.cards import Card, Rank, Suit

_FILLERS: Final = ("play", "the", "of", "and", "name")


def typed_play(line: str, wild: Rank) -> tuple[Card, Suit | None] | None:
    """`7h`, `queen of spades`, `8h s` or `8h:s`: the card, and any suit named with it."""
    words = [word for word in re.split(r"[\s:,]+", line.lower()) if word and word not in _FILLERS]
    if words and (short := re.fullmatch(r"(10|[2-9atjqk])([cdhs♣♦♥♠])([cdhs]?)", words[0])):
        words[:1] = filter(None, short.groups())
    if not 2 <= len(words) <= 3:
        return None
    rank, suit, *named = typed_rank(words[0]), *map(typed_suit, words[1:])
    if not rank or not suit or (named and (rank != wild or not named[0])):
        return None
    return rank + suit, next(iter(named), None)


def run_command(page: Page, line: str) -> bool:
    """Do the action whose word begins the line, and give it the rest. False if there is none."""
    found = [
        (len(word), action.open, action, start)
        for action in page.vocabulary()
        for word in action.words
        if (action.open or action.why_not) and (start := re.match(_pattern(word), line, re.I))
    ]
    if not found:
        return False
    *_, action, start = max(found, key=lambda one: one[:2])
    page.app.do(action, line[start.end() :] or None)
    return True


def _pattern(word: str) -> str:
    """`set draw_limit` may be typed with spaces, hyphens or underscores."""
    return r"[\s_-]+".join(map(re.escape, re.split("[ _-]", word))) + r"(\s+|$)"


def command_list(actions: Sequence[Action]) -> list[str]:
    labels = {action.words[0]: action.label for action in actions if action.words and action.open}
    closed = {one.words[0]: None for one in actions if one.words and one.why_not}
    later = ", ".join(word for word in closed if word not in labels)
    lines = [f"{word}: {label}." for word, label in labels.items()]
    return [*lines, f"At other times: {later}."] if later else lines
