"""The shipped weights were trained on these inputs, in this order."""

from array import array
from pathlib import Path

import pytest

from eights_server.bots.hard.features import WIDTH
from eights_server.bots.levels import make_bot
from tests.support.bot_tables import seen, stacked

GOLDEN_ROW = Path(__file__).with_name("golden_row.txt")


def test_the_row_for_a_known_position_is_what_the_weights_expect():
    hands = ["6H 2S 8D KC 9C", "3C 4C 9D TD 3D", "8S 7S 4D QS 5C", "7C 3S JS JD 2D"]
    match = stacked("5H", hands, "TS KH", "6H draw draw KH 8S:S 3S", preset="party")

    row = array("f", make_bot("hard").view(*seen(match)).row("2S"))

    assert len(row) == WIDTH
    assert [*row] == pytest.approx([*map(float, GOLDEN_ROW.read_text().split())], abs=1e-3)
