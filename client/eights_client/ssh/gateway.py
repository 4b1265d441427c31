"""The SSH server: who is let in, and what they are given."""

import asyncio
import hmac
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Final

import asyncssh

from eights_client.failure import Failure, file_errors
from eights_client.folders import data_dir, write_private
from eights_client.net.route import Route
from eights_client.ssh.guest import GuestClient, has_seat, new_seat_key, read_login, sweep_guests
from eights_client.ssh.terminal import SshTerminal
from eights_client.terminal.guest import run_guest
from eights_protocol.handshake import GATEWAY_HEADER
from eights_protocol.lan import is_lan
from eights_protocol.scheduler import Scheduler

log = logging.getLogger(__name__)

MAX_CONNECTIONS: Final = 64
MAX_PER_ADDRESS: Final = 16
MAX_REFUSED: Final = 8  # connections kept only until they can be told why
LOGIN_SECONDS: Final = 60.0
REFUSAL_SECONDS: Final = 10.0
KEEPALIVE_SECONDS: Final = 5.0
MAX_PASSWORD_TRIES: Final = 3
WRONG_PASSWORD_SECONDS: Final = 1.0


@dataclass
class SshGateway:
    """Owns the guests' connections and games, and their shares of the processor's time.

    `gateway_key` makes the server believe the address that we give for a guest.
    Guests must know the server's `password`, if it has one. Without one, and unless `public`, only
    the LAN is let in: the server may see nothing but the gateway's own address.
    """

    server: str
    password: str | None = field(default=None, repr=False)
    gateway_key: str | None = field(default=None, repr=False)
    public: bool = False
    can_create: bool = True
    connections: set["_SshConnection"] = field(default_factory=set)
    refused: set["_SshConnection"] = field(default_factory=set)
    scheduler: Scheduler = field(default_factory=Scheduler, repr=False)
    _playing: dict[str, SshTerminal] = field(default_factory=dict)

    @asynccontextmanager
    async def listening(self, host: str, port: int) -> AsyncIterator[int]:
        """Serve for the length of the block. Gives the port. Raises OSError if it is taken."""
        listener = await asyncssh.listen(
            host or ("" if port else "0.0.0.0"),  # or IPv4 and IPv6 would each pick their own port
            port,
            server_factory=lambda: _SshConnection(self),
            server_host_keys=[_host_key()],
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            compression_algs=None,
            max_sessions=1,
            keepalive_interval=KEEPALIVE_SECONDS,
            keepalive_count_max=3,
        )
        try:
            yield listener.get_port()
        finally:
            listener.close()
            games = [terminal.task for terminal in self._playing.values() if terminal.task]
            for game in games:
                game.cancel()  # which gives each guest their terminal back
            await asyncio.gather(*games, return_exceptions=True)
            for client in self.connections | self.refused:
                client.connection.close()

    def refusal(self, address: str) -> str | None:
        if not (self.password or self.public or is_lan(ip_address(address))):
            return "This game is only for its own network."
        alike = sum(client.address == address for client in self.connections)
        if len(self.connections) >= MAX_CONNECTIONS or alike >= MAX_PER_ADDRESS:
            return "Too many people are connected: try again later."
        return None

    async def serve(self, terminal: SshTerminal, user: str, address: str) -> None:
        login = read_login(user)
        # The newest connection wins, since the old one may be dead without our knowing.
        while (old := self._playing.get(login.seat_key)) and old.task:
            old.task.cancel()
            await asyncio.wait([old.task])
        if login.seat_key and not has_seat(login.seat_key):
            terminal.write(
                f"No seat is kept under that key. Check it, or ssh in as {login.name}.\n"
            )
            return
        login = login._replace(seat_key=login.seat_key or new_seat_key())
        guest = GuestClient(login, lambda: self._route_for(address), can_create=self.can_create)
        self._playing[login.seat_key] = terminal
        try:
            async with guest:
                await run_guest(guest, login.name, terminal.environment)
        finally:
            del self._playing[login.seat_key]
            if has_seat(login.seat_key):
                terminal.write(f"{guest.note}\n")
            sweep_guests()

    def _route_for(self, address: str) -> Route:
        headers = (
            {GATEWAY_HEADER: self.gateway_key, "X-Forwarded-For": address}
            if self.gateway_key
            else {}
        )
        return Route(self.server, self.password, headers)


class _SshConnection(asyncssh.SSHServer):
    """Owns one connection, good for one game. Whatever is not granted here, asyncssh refuses."""

    def __init__(self, gateway: SshGateway) -> None:
        self._gateway = gateway
        self._terminal: SshTerminal | None = None
        self._tries = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        gateway, peer = self._gateway, conn.get_extra_info("peername")
        self.address = str(peer[0]).partition("%")[0] if peer else ""
        self._refusal = gateway.refusal(self.address) if peer else "It has hung up already."
        seconds = REFUSAL_SECONDS if self._refusal else LOGIN_SECONDS
        self._timer = asyncio.get_running_loop().call_later(seconds, self._close_if_idle)
        (gateway.refused if self._refusal else gateway.connections).add(self)
        if self._refusal:
            log.info("Refused %s: %s", self.address, self._refusal)
            if len(gateway.refused) > MAX_REFUSED:
                conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._gateway.connections.discard(self)
        self._gateway.refused.discard(self)
        self._gateway.scheduler.forget_all_but(
            {client.address for client in self._gateway.connections}
        )

    def begin_auth(self, username: str) -> bool:
        if self._refusal:  # the earliest moment at which `ssh` shows a reason
            self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, self._refusal)
        return bool(self._refusal or self._gateway.password)

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        self._tries += 1
        if self._refusal or self._tries > MAX_PASSWORD_TRIES:
            self.connection.abort()
            return False
        if hmac.compare_digest(password.encode(), (self._gateway.password or "").encode()):
            return True
        await asyncio.sleep(WRONG_PASSWORD_SECONDS)
        return False

    def session_requested(self) -> SshTerminal | bool:
        if self._terminal:
            return False
        user = self.connection.get_extra_info("username")
        self._terminal = SshTerminal(
            lambda it: self._gateway.serve(it, user, self.address),
            self._gateway.scheduler,
            self.address,
        )
        return self._terminal

    def _close_if_idle(self) -> None:
        """A connection with no game must not hold one of the places."""
        if self._terminal and self._terminal.task and not self._terminal.task.done():
            self._timer = asyncio.get_running_loop().call_later(LOGIN_SECONDS, self._close_if_idle)
        else:
            self.connection.abort()


def _host_key() -> asyncssh.SSHKey:
    """The same key on every start, or each guest's `ssh` would warn of an attack."""
    path = data_dir() / "ssh" / "host_key"
    with file_errors(f"use the SSH host key {path}"):
        if not path.exists():
            write_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        try:
            return asyncssh.read_private_key(path)
        except asyncssh.KeyImportError:
            message = f"The SSH host key {path} is damaged: restore it, or delete it for a new one."
            raise Failure("bad_file", message) from None
