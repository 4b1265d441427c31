import argparse

import pytest

from eights_client.cli.parser import add_rule_options
from eights_protocol.rule_options import parse_option, rules_from
from eights_protocol.rules import Rules


def from_flags(flags, fallback=None):
    parser = argparse.ArgumentParser()
    add_rule_options(parser)
    return rules_from(vars(parser.parse_args(flags.split())), fallback)


def test_the_presets_differ_from_classic_as_the_rulebook_says():
    def changes(preset):
        return Rules(preset=preset).model_dump(exclude_defaults=True, exclude={"preset"})

    assert changes("family") == {"draw_limit": 5, "scoring": "penalty", "target": 100}
    assert changes("party") == {
        **dict.fromkeys(["draw_two", "stacking", "spade_queen", "reverse"], True),
        "skip": "ace",
    }


def test_any_option_can_be_overridden():
    rules = from_flags("--rules Party --no-draw-two --skip QUEEN --target 1,000 --free-draw")

    assert (rules.draw_two, rules.stacking, rules.reverse) == (False, False, True)
    assert (rules.skip, rules.target, rules.free_draw) == ("queen", 1000, True)
    assert from_flags("--rules family --draw-limit none").draw_limit is None


def test_options_change_the_last_rules_unless_a_preset_is_named():
    last = Rules(preset="party", hands=3)

    assert from_flags("--no-reverse", last) == Rules(preset="party", hands=3, reverse=False)
    assert from_flags("--target 50", last) == Rules(preset="party", target=50)
    assert from_flags("--rules classic", last) == Rules()


def test_a_bad_option_says_what_is_allowed():
    with pytest.raises(ValueError, match="Draw limit should be less than or equal to 52"):
        parse_option("draw_limit", "53")
    with pytest.raises(ValueError, match="either on or off"):
        parse_option("reverse", "maybe")
    with pytest.raises(ValueError, match="Stacking needs the draw-two rule"):
        from_flags("--stacking")
