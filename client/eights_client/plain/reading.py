"""Reading what a player types at a table: a card, or a change of set-up."""

import re
from typing import Final, get_args

from pydantic import ValidationError

from eights_client.model.words import typed_rank, typed_suit
from eights_protocol.cards import Card, Suit
from eights_protocol.codec import explain
from eights_protocol.fields import Level
from eights_protocol.requests import Configure
from eights_protocol.rule_options import parse_option, with_options
from eights_protocol.rules import Rules
from eights_protocol.updates import RoomInfo

_FILLERS: Final = ("play", "the", "of", "and", "name")
_TABLE_OPTIONS: Final = ("seats", "pace", "turn_timer", "hints", "listed", "locked")
_ALIASES: Final = {"rules": "preset", "timer": "turn_timer"}


def typed_play(line: str) -> tuple[Card, Suit | None] | None:
    """`7h`, `queen of spades`, `8h s` or `8h:s`: the card, and any suit named with it."""
    words = [word for word in re.split(r"[\s:,]+", line.lower()) if word and word not in _FILLERS]
    if words and (short := re.fullmatch(r"(10|[2-9atjqk])([cdhs♣♦♥♠])([cdhs]?)", words[0])):
        words[:1] = filter(None, short.groups())
    if not 2 <= len(words) <= 3:
        return None
    rank, suit, *named = typed_rank(words[0]), *map(typed_suit, words[1:])
    if not rank or not suit or (named and (rank != "8" or not named[0])):
        return None
    return rank + suit, next(iter(named), None)


def typed_setting(room: RoomInfo, line: str) -> Configure:
    """`target 500`, `level hard`, `level 3 easy`. Raises ValueError with a sentence."""
    *words, value = line.lower().replace("-", "_").split() or [""]
    name = "_".join(words)
    name = _ALIASES.get(name, name)
    if name in Rules.model_fields:
        return Configure(rules=with_options(room.rules, **{name: parse_option(name, value)}))
    if words[:1] == ["level"]:
        return _levels(room, words[1:], value)
    if name not in _TABLE_OPTIONS:
        raise ValueError("Type set, an option and its value, or type options for the list.")
    timer_off = name == "turn_timer" and value in ("off", "none")
    try:
        return Configure.model_validate({name: 0 if timer_off else value}, strict=False)
    except ValidationError as error:
        raise ValueError(explain(error)) from None


def _levels(room: RoomInfo, seats: list[str], level: str) -> Configure:
    numbers = [str(number) for number in range(1, len(room.seats) + 1)]
    if level not in get_args(Level) or not set(seats) <= set(numbers):
        raise ValueError("Type set level, any seat numbers, and then easy, medium or hard.")
    levels = [
        level if number in (seats or numbers) else seat.level or "medium"
        for number, seat in zip(numbers, room.seats, strict=True)
    ]
    return Configure.model_validate({"levels": levels})
