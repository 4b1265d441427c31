"""The messages that a client sends."""

from typing import Annotated, Any, Final, Literal, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field

from eights_protocol.codes import normalize_code
from eights_protocol.events import Dealt
from eights_protocol.fields import (
    MAX_SEATS,
    Count,
    Hex32,
    Id,
    Items,
    Level,
    Model,
    MoveField,
    Pace,
    SeatCount,
    SeatField,
    Text,
    TurnTimer,
)
from eights_protocol.rules import Rules
from eights_protocol.text import clean_chat, clean_name

MAX_REVIEW_MOVES: Final = 3000


def _known_options_only(rules: Any) -> Any:
    # Other unknown fields are ignored, but nobody should play by rules that they did not ask for.
    if isinstance(rules, dict) and not rules.keys() <= Rules.model_fields.keys():
        raise ValueError(f"The rule options are: {', '.join(Rules.model_fields)}.")
    return rules


_AskedRules: TypeAlias = Annotated[Rules, BeforeValidator(_known_options_only)]
_TypedCode: TypeAlias = Annotated[str, Field(max_length=64), AfterValidator(normalize_code)]
_Secret: TypeAlias = Annotated[str | None, Field(max_length=256, repr=False)]


class Hello(Model):
    """The first message. A known `token` puts the player back in their seat."""

    type: Literal["hello"] = "hello"
    name: Annotated[str, AfterValidator(clean_name)]
    token: _Secret = None
    password: _Secret = None


class TableOptions(Model):
    """What a host may choose, on creating a room or later. Nil leaves an option as it is."""

    rules: _AskedRules | None = None
    pace: Pace | None = None
    turn_timer: TurnTimer | None = None
    hints: bool | None = None
    listed: bool | None = None
    locked: bool | None = None


class Create(TableOptions):
    """Open a room and host it from seat 0. `key` is for servers where only the owner may."""

    type: Literal["create"] = "create"
    seats: SeatCount
    level: Level | None = None
    key: _Secret = None


class Configure(TableOptions):
    """Host only. `seats`, `rules` and `levels` (one for each seat) change only in the lobby."""

    type: Literal["configure"] = "configure"
    seats: SeatCount | None = None
    levels: Items[Level] | None = None


class Join(Model):
    """Take a seat. Once play has begun: watch, and take a bot's seat at the next deal."""

    type: Literal["join"] = "join"
    code: _TypedCode


class Watch(Model):
    """Enter a room without a seat."""

    type: Literal["watch"] = "watch"
    code: _TypedCode


class Start(Model):
    """Host only. Fill the empty seats with bots and deal; after a match, start the rematch."""

    type: Literal["start"] = "start"


class MakeMove(Model):
    """`seq` is that of the state being answered."""

    type: Literal["move"] = "move"
    seq: Count
    move: MoveField


class Ready(Model):
    """Ask for the next hand, or after a match for a rematch."""

    type: Literal["ready"] = "ready"


class Back(Model):
    """Take the seat back from the bot that covers it after time-outs."""

    type: Literal["back"] = "back"


class Leave(Model):
    """Give up the seat for good. Closing the connection alone keeps it."""

    type: Literal["leave"] = "leave"


class Remove(Model):
    """Host only. Send away the player or spectator of this name."""

    type: Literal["remove"] = "remove"
    name: Text


class Reopen(Model):
    """Host only. After a match, go back to the lobby."""

    type: Literal["reopen"] = "reopen"


class Say(Model):
    type: Literal["say"] = "say"
    text: Annotated[str, AfterValidator(clean_chat)]


class Entropy(Model):
    """This seat's share of the randomness for the deal that has this commitment."""

    type: Literal["entropy"] = "entropy"
    commitment: Hex32
    value: Hex32


class AskHint(Model):
    type: Literal["ask_hint"] = "ask_hint"
    seq: Count


class AskReview(Model):
    """Have a finished hand, from any server, judged for `seat`. Spaces separate the `moves`.

    `levels` has each seat's bot level, or nil for a human: the chances depend on the opponents.
    """

    type: Literal["ask_review"] = "ask_review"
    rules: Rules
    dealt: Dealt
    secret: Hex32
    moves: Annotated[str, Field(max_length=5 * MAX_REVIEW_MOVES)]
    seat: SeatField
    levels: Annotated[Items[Level | None], Field(max_length=MAX_SEATS)] = []


class AskRecord(Model):
    """Fetch finished hand `number` of the room's current match, or of a recent `match` there."""

    type: Literal["ask_record"] = "ask_record"
    number: Count
    match: Id | None = None


class AskTables(Model):
    """Ask for the listed tables, now and whenever they change, until entering a room."""

    type: Literal["ask_tables"] = "ask_tables"


Request: TypeAlias = (
    Hello
    | Create
    | Configure
    | Join
    | Watch
    | Start
    | MakeMove
    | Ready
    | Back
    | Leave
    | Remove
    | Reopen
    | Say
    | Entropy
    | AskHint
    | AskReview
    | AskRecord
    | AskTables
)
