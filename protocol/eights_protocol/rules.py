"""The options of a match, and the presets that they start from."""

from dataclasses import dataclass
from typing import Annotated, Any, Final, Literal, Self, TypeAlias

from pydantic import (
    AfterValidator,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)

from eights_protocol.fields import Model
from eights_protocol.text import MAX_NAME, clean_name

Preset: TypeAlias = Literal["classic", "family", "party", "countdown"]
PowerRank: TypeAlias = Literal[
    "ace", "2", "3", "4", "5", "6", "7", "9", "10", "jack", "queen", "king"
]

# Each preset states only how it differs from the defaults of `Rules`.
PRESETS: Final[dict[str, dict[str, object]]] = {
    "classic": {},
    "family": {"draw_limit": 5, "scoring": "penalty", "target": 100},
    "party": {
        "draw_two": True,
        "stacking": True,
        "skip": "ace",
        "spade_queen": True,
        "reverse": True,
    },
    "countdown": {
        "scoring": "countdown",
        "sets": True,
        "draw_two": True,
        "stacking": True,
        "skip": "jack",
        "spade_queen": True,
    },
}

# Revision 0 of the protocol refuses these fields, or this value, in a request. So they are written
# only where they differ from the preset.
_UNKNOWN_TO_REVISION_0: Final = {
    "deal": None,
    "sets": False,
    "last_card_penalty": 0,
    "draw_four": False,
    "reverse_on": "jack",
    "target": None,
    "name": None,
}


@dataclass(frozen=True)
class Offer:
    """How a menu offers an option.

    `group` is its heading, `usual` are a number's usual values, and `unset` is the word for None.
    """

    group: str
    usual: tuple[int | None, ...] = ()
    unset: str = "none"


def _without_defaults(schema: dict[str, Any]) -> None:
    """An absent option has its preset's value, which a default in the schema would override."""
    for name, field in schema["properties"].items():
        if name != "preset":
            field.pop("default", None)


class Rules(Model):
    """A preset and any overrides. An absent option has the preset's value, and nil means none."""

    model_config = ConfigDict(json_schema_extra=_without_defaults)

    preset: Annotated[Preset, Offer("Preset")] = Field(
        default="classic", title="Preset", description="The rulebook that the options start from."
    )
    deal: Annotated[int | None, Offer("Playing", (None, *range(1, 11)), "auto")] = Field(
        default=None,
        ge=1,
        le=10,
        title="Cards dealt",
        description="Cards for each player. Auto is 7 for two, 5 for more and 8 in countdown.",
    )
    sets: Annotated[bool, Offer("Playing")] = Field(
        default=False, title="Sets", description="Play two or more 7s, kings and so on at once."
    )
    last_card_penalty: Annotated[int, Offer("Playing", (0, 1, 2, 3, 4, 5))] = Field(
        default=0,
        ge=0,
        le=5,
        title="Last card penalty",
        description='Call "last card" or draw this many. With 0, nobody has to call.',
    )
    draw_limit: Annotated[int | None, Offer("Drawing", (None, 1, 2, 3, 5, 10))] = Field(
        default=None,
        ge=1,
        le=52,
        title="Draw limit",
        description="The most cards you draw in one turn before you pass.",
    )
    free_draw: Annotated[bool, Offer("Drawing")] = Field(
        default=False, title="Free draw", description="You may draw even when you could play."
    )
    max_reshuffles: Annotated[int, Offer("Drawing", (0, 1, 3, 10, 25, 100))] = Field(
        default=25,
        ge=0,
        le=100,
        title="Reshuffles",
        description="How often in one hand the played cards become a new draw pile.",
    )
    scoring: Annotated[Literal["winner", "penalty", "countdown"], Offer("Match")] = Field(
        default="winner",
        title="Scoring",
        description="Winner scores others' cards, penalty your own; countdown goes from 8 to 0.",
    )
    target: Annotated[int | None, Offer("Match", (None, 50, 100, 200, 300, 500, 1000), "auto")] = (
        Field(
            default=None,
            ge=1,
            le=10_000,
            title="Target",
            description="The match ends when someone reaches this score. Auto suits the table.",
        )
    )
    hands: Annotated[int | None, Offer("Match", (None, 1, 2, 3, 5, 10))] = Field(
        default=None,
        ge=1,
        le=100,
        title="Hands",
        description="Play this many hands instead of playing to the target.",
    )
    draw_two: Annotated[bool, Offer("Powers")] = Field(
        default=False,
        title="Draw two",
        description="After a 2, the next player draws two cards and loses the turn.",
    )
    draw_four: Annotated[bool, Offer("Powers")] = Field(
        default=False,
        title="Draw four",
        description="After a 4, the next player draws four cards and loses the turn.",
    )
    stacking: Annotated[bool, Offer("Powers")] = Field(
        default=False,
        title="Stacking",
        description="Answer a 2 with a 2, or a 4 with a 4, so the next player picks up more.",
    )
    skip: Annotated[PowerRank | None, Offer("Powers")] = Field(
        default=None, title="Skip", description="After this card, the next player loses their turn."
    )
    spade_queen: Annotated[bool, Offer("Powers")] = Field(
        default=False,
        title="Queen of spades",
        description="After the queen of spades, the next player draws five and loses the turn.",
    )
    reverse: Annotated[bool, Offer("Powers")] = Field(
        default=False, title="Reverse", description="One kind of card turns play around."
    )
    reverse_on: Annotated[PowerRank, Offer("Powers")] = Field(
        default="jack", title="Reverse on", description="The card that reverses, if Reverse is on."
    )
    name: Annotated[str, AfterValidator(clean_name)] | None = Field(
        default=None,
        title="Name",
        description=f"What the players call these rules, in at most {MAX_NAME} characters.",
    )

    @property
    def revision(self) -> int:
        """The lowest revision of the protocol whose clients can show these rules and play them."""
        known = (
            "countdown" not in (self.preset, self.scoring)
            and self.skip in (None, "ace", "queen")
            and (self.reverse_on == "jack" or not self.reverse)
            and not (self.deal or self.sets or self.last_card_penalty or self.draw_four)
        )
        return 0 if known else 1

    def target_for(self, seats: int) -> int:
        """The target in force at a table of this size."""
        if self.target:
            return self.target
        if self.scoring == "winner":
            return 200 if seats <= 3 else 500
        return 100 if self.preset == "family" else 200

    def for_seats(self, seats: int) -> Self:
        """The rules with the target in force filled in, as a match and its players have them."""
        return self if self.target else self.model_copy(update={"target": self.target_for(seats)})

    def for_revision_0(self) -> Self:
        """Rules of revision 0, less what has no effect on play but would make its server refuse."""
        target = self.target or PRESETS[self.preset].get("target")
        return self.model_copy(update={"name": None, "reverse_on": "jack", "target": target})

    @model_validator(mode="before")
    @classmethod
    def _start_from_preset(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        name = given.get("preset")
        preset = PRESETS.get(name, {}) if isinstance(name, str) else {}
        if given.get("draw_two") is False and not given.get("draw_four"):
            preset = preset | {"stacking": False}
        return preset | given

    @model_validator(mode="after")
    def _powers_fit_together(self) -> Self:
        if self.stacking and not (self.draw_two or self.draw_four):
            raise ValueError("Stacking needs the draw-two rule or the draw-four rule.")
        ranks = {
            "draw two": "2" if self.draw_two else None,
            "draw four": "4" if self.draw_four else None,
            "skip": self.skip,
            "reverse": self.reverse_on if self.reverse else None,
        }
        taken: dict[str, str] = {}
        for power, rank in ranks.items():
            if rank and (other := taken.setdefault(rank, power)) != power:
                raise ValueError(
                    f"{other.capitalize()} and {power} cannot both be on the {rank}. "
                    f"Put {power} on another card."
                )
        return self

    @model_serializer(mode="wrap")
    def _as_revision_0_reads_it(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        fields: dict[str, Any] = serialize(self)
        for name, value in _UNKNOWN_TO_REVISION_0.items():
            if getattr(self, name) == value and name not in PRESETS[self.preset]:
                fields.pop(name, None)
        return fields
