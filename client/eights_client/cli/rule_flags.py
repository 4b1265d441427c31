"""The flags that choose the rules of a table."""

import argparse
from functools import partial
from typing import Any

from eights_client.cli.flag_types import checked
from eights_protocol.rule_options import OPTIONS, parse_option


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("rules", "Start from a preset, and change any option.")
    for name, option in OPTIONS.items():
        how: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
        if not option.is_switch:
            how = {"type": checked(partial(parse_option, name)), "metavar": option.metavar}
        if name == "preset":
            how["choices"] = option.choices  # for the shells' completion
        group.add_argument(
            option.flag, dest=name, default=argparse.SUPPRESS, help=option.about, **how
        )
