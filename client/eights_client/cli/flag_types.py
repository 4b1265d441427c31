"""Turning our own parsers into argparse types."""

import argparse
from collections.abc import Callable


def checked(convert: Callable[[str], object]) -> Callable[[str], object]:
    """A type whose ValueError is shown as it is. argparse would replace it with "invalid value"."""

    def check(typed: str) -> object:
        try:
            return convert(typed)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return check
