"""The options of `Rules` as people type them, on a command line or in a lobby."""

import argparse
from functools import partial
from typing import Final

from pydantic import ValidationError

from eights_protocol.codec import explain
from eights_protocol.rules import PRESETS, Rules

_SWITCH_WORDS: Final = {
    **dict.fromkeys(("on", "yes", "true"), True),
    **dict.fromkeys(("off", "no", "false"), False),
}


def show_option(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else str(value)


def parse_option(name: str, typed: str) -> object:
    """The value of a rule option. Raises ValueError with a sentence that says what is allowed."""
    field = Rules.model_fields[name]
    word = typed.strip().lower()
    if field.annotation is bool:
        if word not in _SWITCH_WORDS:
            raise ValueError(f"{field.title} is either on or off.")
        return _SWITCH_WORDS[word]
    digits = word.replace(",", "")
    value = None if word in ("none", "off") else int(digits) if digits.isdecimal() else word
    try:
        Rules.model_validate({name: value})
    except ValidationError as error:
        problem = error.errors()[0]["msg"].removeprefix("Input ")
        raise ValueError(f"{field.title} {problem}.") from None
    return value


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("rules", "Start from a preset, and change any option.")
    for name, field in Rules.model_fields.items():
        flag = "--rules" if name == "preset" else "--" + name.replace("_", "-")
        shared = {"dest": name, "default": argparse.SUPPRESS, "help": field.description}
        if field.annotation is bool:
            how: dict[str, object] = {"action": argparse.BooleanOptionalAction}
        elif name == "preset":
            how = {"type": partial(_argument, name), "choices": list(PRESETS)}
        else:
            metavars = {"scoring": "{winner,penalty}", "skip": "{none,ace,queen}"}
            how = {"type": partial(_argument, name), "metavar": metavars.get(name, "N")}
        group.add_argument(flag, **shared, **how)  # type: ignore[arg-type]


def rules_from(args: argparse.Namespace, fallback: Rules | None = None) -> Rules:
    """The rules asked for. Without `--rules`, options change `fallback`, or else `classic`.

    Raises ValueError with a sentence if the options do not fit together.
    """
    given = {name: value for name, value in vars(args).items() if name in Rules.model_fields}
    return with_options(fallback or Rules(), **given)


def with_options(rules: Rules, **options: object) -> Rules:
    """`rules` with some options changed. Naming a preset starts afresh from it."""
    kept = {} if "preset" in options else rules.model_dump()
    if options.get("draw_two") is False:
        kept.pop("stacking", None)
    if "target" in options:
        kept.pop("hands", None)  # or the target would have no effect
    try:
        return Rules.model_validate(kept | options)
    except ValidationError as error:
        raise ValueError(explain(error)) from None


def _argument(name: str, typed: str) -> object:
    try:
        return parse_option(name, typed)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
