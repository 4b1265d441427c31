"""Every setting of the server, once. Each is both a flag and an EIGHTS_* variable."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from platformdirs import user_data_path
from pydantic import (
    BeforeValidator,
    Field,
    FilePath,
    IPvAnyAddress,
    IPvAnyNetwork,
    SecretStr,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from eights_protocol.fields import DEFAULT_PACE, AnyCase, Pace
from eights_protocol.handshake import DEFAULT_PORT
from eights_protocol.lan import is_lan, lan_addresses
from eights_protocol.ports import EVERYWHERE
from eights_protocol.values import parse_list, parse_network, parse_path, parse_switch
from eights_server.rooms.options import Policy


def _typed(parse: Callable[[str], object]) -> BeforeValidator:
    """Read text, from a flag or a variable, with this parser. Any other value stays as it is."""
    return BeforeValidator(lambda value: parse(value) if isinstance(value, str) else value)


_ADDRESS = re.compile(r"(wss?://)?[\w.:\[\]-]{1,200}(?<!:)(/[\w./~-]{0,80})?", re.ASCII)
_Commas = _typed(parse_list)
_Switch = Annotated[bool, _typed(parse_switch)]
_OnOrOff = Annotated[
    Literal["on", "off"], BeforeValidator(lambda value: "on" if parse_switch(value) else "off")
]
_Folder = Annotated[Path, BeforeValidator(parse_path)]
_Network = Annotated[IPvAnyNetwork, _typed(parse_network)]
_Port = Annotated[int, Field(ge=0, le=65535)]
_Limit = Annotated[int, Field(ge=1)]
_Days = Annotated[float, Field(gt=0, le=36500)]
_Secret = Annotated[SecretStr | None, Field(min_length=1, max_length=256)]


def _about(description: str, default: Any = None) -> Any:
    return Field(default=default, description=description)


class ServerSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="EIGHTS_", env_ignore_empty=True, frozen=True, str_strip_whitespace=True
    )

    host: str = _about("Address to listen on. Without it: every interface.", "")
    port: _Port = _about("Port to listen on; 0 picks a free one.", DEFAULT_PORT)
    data_dir: _Folder = Field(
        default_factory=lambda: user_data_path("eights", appauthor=False) / "server",
        description="Folder for saved games. Without it: one in your user data folder.",
    )
    advertise: str | None = _about("Address or URL at which players and other nodes reach this.")
    discovery: _OnOrOff = _about("Announce by mDNS.", "on")
    redis: SecretStr | None = _about("Redis URL: share rooms with the other nodes that use it.")

    pace: Pace = _about("Seconds before a bot's move, unless a table sets its own.", DEFAULT_PACE)
    grace: Annotated[float, Field(ge=0, le=3600)] = _about(
        "Seconds before a bot covers the seat of a player who dropped.", Policy().grace
    )
    keep_rooms_days: _Days = _about("Days to keep a room that nobody is in.", 7)
    keep_games_days: _Days = _about("Days to keep the records of finished hands.", 30)
    keep_games_most: _Limit = _about("The most such records to keep; the oldest go.", 100_000)

    password: _Secret = _about("Ask everyone for this password, and admit any address.")
    public: _Switch = _about("Admit any address, even without a password.", False)
    published_on: IPvAnyAddress | None = _about(
        "The outer address of a port forwarder, such as Docker, that hides players' addresses."
    )
    tls_cert: FilePath | None = _about("Certificate chain (PEM), to serve wss://.")
    tls_key: FilePath | None = _about("Its private key (PEM), unless it is in the same file.")
    trusted_proxies: Annotated[list[_Network], NoDecode, _Commas] = _about(
        "Addresses or networks whose X-Forwarded-For is believed, separated by commas.", []
    )
    gateway_key: _Secret = _about("Believe the X-Forwarded-For of an SSH gateway with this key.")
    allowed_origins: Annotated[list[str], NoDecode, _Commas] = _about(
        "Web origins whose pages may connect, separated by commas.", []
    )
    owner_key: _Secret = _about("Let only those who have this key create rooms.")

    no_limits: _Switch = _about("Lift the rate, connection and room limits, for benchmarks.", False)
    max_connections: _Limit = _about("Connections in all.", 20_000)
    max_connections_per_address: _Limit = _about("Connections from one address.", 64)
    max_rooms: _Limit = _about("Rooms with someone in them.", 10_000)
    max_rooms_per_address: _Limit = _about("Rooms that one address may create in an hour.", 60)

    metrics_port: _Port | None = _about("Serve Prometheus metrics on this port.")
    metrics_host: str = _about("Address to serve the metrics on.", "127.0.0.1")
    log_format: Annotated[Literal["text", "json"], AnyCase] = _about("How to log.", "text")
    log_level: Annotated[Literal["info", "warning", "error"], AnyCase] = _about(
        "What to log.", "info"
    )
    tether: Literal["solo", "host"] | None = _about(
        "For `eights`: stop when standard input closes (solo), or after that, when all have left."
    )

    @property
    def admits_everyone(self) -> bool:
        return self.public or self.password is not None

    @property
    def listens_everywhere(self) -> bool:
        return self.host in EVERYWHERE

    def own_addresses(self) -> list[str]:
        """The addresses to offer to guests, the best first. It is empty if --host names one."""
        everyone = self.admits_everyone
        return lan_addresses(admits_everyone=everyone) if self.listens_everywhere else []

    def url_of(self, address: str, port: int) -> str:
        """This server's URL, given an address as people write it: with or without a port."""
        if "://" in address:
            return address.removesuffix("/")
        if address.count(":") > 1 and "[" not in address:
            address = f"[{address}]"
        if not re.search(r":\d+(/|$)", address):
            host, slash, path = address.partition("/")
            address = f"{host}:{port}{slash}{path}"
        return f"{'wss' if self.tls_cert else 'ws'}://{address.removesuffix('/')}"

    @field_validator("advertise")
    @classmethod
    def _is_an_address(cls, given: str | None) -> str | None:
        if given and not _ADDRESS.fullmatch(given):
            raise ValueError("give a host name, HOST:PORT, or a ws:// or wss:// URL")
        return given

    @field_validator("allowed_origins")
    @classmethod
    def _as_browsers_send_them(cls, given: list[str]) -> list[str]:
        return [origin.lower().removesuffix("/") for origin in given]

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if self.tls_key and not self.tls_cert:
            raise ValueError("--tls-key needs --tls-cert")
        if (outer := self.published_on) and not is_lan(outer) and not self.admits_everyone:
            raise ValueError(
                f"The port is published on {outer}, where players' addresses may be hidden. "
                "Set EIGHTS_PASSWORD or EIGHTS_PUBLIC=true, or publish it on a LAN address "
                "and give that as EIGHTS_PUBLISHED_ON"
            )
        return self
