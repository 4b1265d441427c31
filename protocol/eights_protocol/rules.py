"""The options of a match, and the presets that they start from."""

from dataclasses import dataclass
from typing import Annotated, Any, Final, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from eights_protocol.fields import Model

Preset: TypeAlias = Literal["classic", "family", "party"]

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
}


@dataclass(frozen=True)
class Offer:
    """How a menu offers an option: under which heading and, for a number, the usual values."""

    group: str
    usual: tuple[int | None, ...] = ()


class Rules(Model):
    """A preset and any overrides: `Rules(preset="party", target=500)`."""

    preset: Annotated[Preset, Offer("Preset")] = Field(
        default="classic", title="Preset", description="The rulebook that the options start from."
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
        description="How often in one hand the discards become a new stock.",
    )
    scoring: Annotated[Literal["winner", "penalty"], Offer("Match")] = Field(
        default="winner",
        title="Scoring",
        description="Winner: score the cards others hold. Penalty: your own count against you.",
    )
    target: Annotated[int, Offer("Match", (50, 100, 200, 300, 500, 1000))] = Field(
        default=200,
        ge=1,
        le=10_000,
        title="Target",
        description="The match ends when someone reaches this score.",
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
    stacking: Annotated[bool, Offer("Powers")] = Field(
        default=False,
        title="Stacking",
        description="Answer a 2 with another 2 to pass the debt on, plus two.",
    )
    skip: Annotated[Literal["ace", "queen"] | None, Offer("Powers")] = Field(
        default=None, title="Skip", description="After this card, the next player loses their turn."
    )
    spade_queen: Annotated[bool, Offer("Powers")] = Field(
        default=False,
        title="Queen of spades",
        description="After the queen of spades, the next player draws five and loses the turn.",
    )
    reverse: Annotated[bool, Offer("Powers")] = Field(
        default=False, title="Reverse", description="A jack reverses the direction of play."
    )

    @model_validator(mode="before")
    @classmethod
    def _start_from_preset(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        name = given.get("preset")
        preset = PRESETS.get(name, {}) if isinstance(name, str) else {}
        if given.get("draw_two") is False:
            preset = preset | {"stacking": False}
        return preset | given

    @model_validator(mode="after")
    def _stacking_needs_draw_two(self) -> Self:
        if self.stacking and not self.draw_two:
            raise ValueError("Stacking needs the draw-two rule.")
        return self
