"""Putting the saved settings and the flags of a command line together."""

import argparse

from eights_client.cli.parser import DISPLAY_FLAGS
from eights_client.cli.rule_flags import rules_for
from eights_client.saved.settings import Preferences, settings_path


def preferences_for(parser: argparse.ArgumentParser, args: argparse.Namespace) -> Preferences:
    """The saved settings with the command line's choices. Settles `args.rules` too."""
    preferences = Preferences(settings_path())
    try:
        args.rules = rules_for(args, preferences)
    except ValueError as error:
        parser.error(str(error))
    remembered = ("name", "sort", *DISPLAY_FLAGS)
    preferences.change(**{name: getattr(args, name) for name in remembered if name in args})
    return preferences
