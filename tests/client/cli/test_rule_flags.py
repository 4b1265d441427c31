"""What the rule flags choose, and what is remembered of them."""

import pytest

from eights_client.cli.parser import build_parser
from eights_client.cli.rule_flags import rules_for
from eights_client.saved.rule_sets import RuleSets
from eights_client.saved.settings import Preferences
from eights_protocol.rules import Rules


def chosen(preferences, *arguments):
    return rules_for(build_parser().parse_args(arguments), preferences)


def test_saved_rules_are_chosen_by_name_and_other_flags_last_for_one_game():
    preferences = Preferences()
    ours = RuleSets(preferences).save(Rules(sets=True), "Our way")
    assert chosen(preferences, "play", "--rules", "our WAY", "--deal", "3") == Rules(
        sets=True, deal=3
    )
    assert chosen(preferences, "play") == ours
    with pytest.raises(ValueError, match=r"no rules called 'ours'. Try classic, .*, Our way\."):
        chosen(preferences, "play", "--rules", "ours")


def test_a_preset_on_the_command_line_keeps_custom_rules_and_hosting_leaves_solo_play_alone():
    preferences = Preferences()
    preferences.change(rules=Rules(draw_limit=3))
    chosen(preferences, "play", "--rules", "Party")
    chosen(preferences, "host", "--rules", "countdown")
    assert [chosen(preferences, how).preset for how in ("play", "host")] == ["party", "countdown"]
    assert chosen(preferences, "play", "--rules", "custom classic") == Rules(draw_limit=3)
