"""The choices that the client remembers, in a TOML file that people may edit."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Final, Literal

import tomli_w
from pydantic import AfterValidator, ConfigDict, ValidationError

from eights_client.folders import config_dir, write_private
from eights_protocol.codec import explain
from eights_protocol.fields import DEFAULT_PACE, AnyCase, Level, Model, Pace, SeatCount
from eights_protocol.rule_options import parse_option, show_option, with_options
from eights_protocol.rules import Rules
from eights_protocol.text import clean, clean_name

VERSION: Final = 1
MAX_BYTES: Final = 16 * 1024
HOSTED_SEATS: Final = 7  # a new table for others has room for everyone


class Settings(Model):
    model_config = ConfigDict(strict=False)

    name: Annotated[str, AfterValidator(clean_name)] | None = None
    seats: SeatCount = 2
    level: Annotated[Level, AnyCase] = "medium"
    pace: Pace = DEFAULT_PACE
    sort: Annotated[Literal["suit", "rank"], AnyCase] = "suit"
    felt: bool = True
    four_colour: bool = False
    ascii: bool = False
    mouse: bool = True
    bell: bool = False
    auto_draw: bool = False
    rules: Rules = Rules.model_construct()


class Preferences:
    """Owns the settings in force. Without a `path`, changes last only as long as the program."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.now = Settings.model_construct()
        self.problem: str | None = None
        if path:
            try:
                self.now = read_settings(path)
            except ValueError as error:
                self.problem = f"{path}: {error} Until it is fixed or deleted, defaults apply."

    def change(self, **changes: object) -> None:
        """Save only these changes, since another `eights` may have saved others."""
        changes = {name: new for name, new in changes.items() if getattr(self.now, name) != new}
        self.now = self.now.model_copy(update=changes)
        if not self.path or not changes or self.problem:
            return
        try:
            saved = read_settings(self.path).model_copy(update=changes)
            write_private(self.path, _as_toml(saved).encode())
        except ValueError as error:
            self.problem = f"{self.path}: {error} Your choices were not saved."
        except OSError as error:
            self.problem = f"{self.path}: {error.strerror}. Your choices were not saved."


def settings_path() -> Path:
    return config_dir() / "settings.toml"


def read_settings(path: Path) -> Settings:
    """Raises ValueError with a sentence that names what is wrong with the file."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"A settings file can have at most {MAX_BYTES} bytes.")
        fields = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return Settings.model_construct()
    except OSError as error:
        raise ValueError(f"{error.strerror}.") from None
    except UnicodeDecodeError:
        raise ValueError("It is not saved as UTF-8 text.") from None
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"It is not valid TOML. {clean(str(error))}.") from None
    except RecursionError:
        raise ValueError("It nests too deeply.") from None
    if str(fields.pop("version", VERSION)) != str(VERSION):
        raise ValueError(f"This eights reads only version {VERSION} of the settings.")
    fields = _known(fields, Settings, "setting")
    try:
        return Settings.model_validate(fields | {"rules": _rules(fields.get("rules", {}))})
    except ValidationError as error:
        raise ValueError(explain(error)) from None


def _known(fields: dict[str, Any], model: type[Model], what: str) -> dict[str, Any]:
    fields = {name.lower().replace("-", "_"): value for name, value in fields.items()}
    if unknown := [name for name in fields if name not in model.model_fields]:
        raise ValueError(f"There is no {what} called '{clean(unknown[0])}'.")
    return fields


def _rules(table: object) -> Rules:
    if not isinstance(table, dict):
        raise ValueError("The rules belong in a [rules] table.")
    options = _known(table, Rules, "rule").items()
    typed = {name: parse_option(name, show_option(value)) for name, value in options}
    return with_options(Rules(), **typed)


def _as_toml(settings: Settings) -> str:
    fields = {"version": VERSION} | settings.model_dump(exclude={"rules"}, exclude_none=True)
    preset = dict(Rules(preset=settings.rules.preset))
    rules = {"preset": settings.rules.preset} | {
        name: "none" if value is None else value
        for name, value in settings.rules
        if value != preset[name]
    }
    return tomli_w.dumps(fields | {"rules": rules})
