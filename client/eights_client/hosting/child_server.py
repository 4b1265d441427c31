"""Servers that run as children of this client, each in a data folder of its own.

This module imports next to nothing, so that a server can be starting while the client loads.
"""

import os
import socket
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Final, Self

from eights_client.failure import Failure, file_errors
from eights_client.folders import data_dir, make_private
from eights_protocol.handshake import DEFAULT_PORT, FOLDER_IN_USE, PORT_IN_USE

NEEDS_SSH_EXTRA: Final = "SSH needs the `ssh` extra: uv run --extra ssh, or pip install '.[ssh]'."
_INHERITED: Final = ("EIGHTS_HOME", "EIGHTS_DISCOVERY", "EIGHTS_GRACE")
_EXIT_SECONDS: Final = 3.0
_DATABASE: Final = "eights.sqlite"
_KEPT: Final = "Nothing was deleted"


def games_dir() -> Path:
    return data_dir() / "games"


def new_id() -> str:
    """The name of a saved seat, and of its game's folder."""
    return os.urandom(8).hex()


def is_served(folder: Path) -> bool:
    """Whether a game's server may still be running, as a host's does while others play."""
    try:
        socket.create_connection(("127.0.0.1", int((folder / "port").read_text())), 0.2).close()
    except (OSError, ValueError):
        return False
    return True


def is_finished(folder: Path) -> bool:
    """Whether a game's server has stopped with no table left. One that cannot be read has not."""
    if is_served(folder):
        return False
    command = [sys.executable, "-P", "-m", "eights_server.store.finished", str(folder)]
    try:
        return (
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0
        )
    except OSError:
        return False


class ChildServer:
    """Owns the server process of one game, its data folder, and its SSH gateway if it has one.

    The server watches its standard input, so it learns that this client has gone even in a crash.
    """

    def __init__(
        self,
        game_id: str,
        *,
        hosting: bool = False,
        port: int | None = None,
        advertise: str | None = None,
        password: str | None = None,
        ssh_port: int | None = None,
        begun: bool = False,
    ) -> None:
        """A hosting server insists on `port` if it is given, and else prefers the usual one.

        A game that has `begun` must be in its folder: the server may not start a new one there.
        """
        if ssh_port is not None and not find_spec("asyncssh"):
            raise Failure("no_ssh", NEEDS_SSH_EXTRA)
        self.game_id = game_id
        self.folder = games_dir() / game_id
        self.hosting = hosting
        self.port = port if port is not None else DEFAULT_PORT if hosting else 0
        self.any_port = port is None
        self.advertise = advertise
        self.password = password
        self.ssh_port = ssh_port
        self.owner_key = os.urandom(16).hex()
        self._gateway_key = os.urandom(16).hex()
        self._process: subprocess.Popen[bytes] | None = None
        self._url: str | None = None
        self._stopped = False
        self._unused = False
        self._begun = begun

    @classmethod
    def solo(cls) -> Self:
        """Start a server for a new game against bots, without waiting for it."""
        server = cls(new_id())
        server._spawn_server()
        server._unused = True
        return server

    def ensure_running(self) -> str:
        """Start the server unless it runs, wait until it serves, and return its URL. Blocks."""
        self._unused = False
        if self._process and self._process.poll() is None and self._url:
            return self._url
        # A process that has no URL yet is still starting.
        process = self._process if self._process and not self._url else self._spawn_server()
        deadline = time.monotonic() + _EXIT_SECONDS
        while not (url := _ready_line(process)):
            if process.returncode == PORT_IN_USE and self.any_port and self.port:
                self.port = 0
            elif process.returncode == FOLDER_IN_USE and time.monotonic() < deadline:
                time.sleep(0.1)  # this game's previous server is on its way out
            else:
                self._process = None
                failure = self._failure("server")
                raise self.unreadable(str(failure)) if self._begun else failure
            process = self._spawn_server()
        self._url, self.port = url, int(url.rpartition(":")[2])
        self._begun = True
        self.any_port = True  # if it has to start again, another port is better than no game
        with file_errors(f"write to {self.folder}"):
            (self.folder / "port").write_text(str(self.port))
        if self.ssh_port is not None:
            self._start_gateway(url, process.stdout)
        return url

    def stop(self, *, wait: bool = True) -> None:
        """Close the server's input. A hosting server stays while others are at its tables."""
        self._stopped = True
        if not (process := self._process):
            return
        assert process.stdin
        process.stdin.close()
        try:
            process.wait(_EXIT_SECONDS if wait else 0)
        except subprocess.TimeoutExpired:
            if wait and not self.hosting:
                process.kill()
                process.wait()
        if self._unused:
            from shutil import rmtree

            rmtree(self.folder, ignore_errors=True)

    def unreadable(self, problem: str) -> Failure:
        """`problem` may be the server's own words, which end with advice for its operator."""
        problem = problem.partition(_KEPT)[0].strip()
        message = f"This game cannot be opened. {problem} {_KEPT}: its folder is {self.folder}"
        return Failure("game_unreadable", message)

    def _check_database(self) -> None:
        """A server would take a missing file for a new start."""
        try:
            size = (self.folder / _DATABASE).stat().st_size
        except FileNotFoundError:
            raise self.unreadable(f"Its database, {_DATABASE}, is missing.") from None
        except OSError as error:
            raise self.unreadable(f"Its database cannot be read: {error.strerror}.") from None
        if not size:
            raise self.unreadable(f"Its database, {_DATABASE}, is empty.")

    def _spawn_server(self) -> subprocess.Popen[bytes]:
        if self._stopped:  # by another thread, while this one waited for a first attempt
            raise Failure("no_server", "The game was closed.")
        if self._begun:
            self._check_database()
        arguments = ["eights_server", "--data-dir", str(self.folder), "--port", str(self.port)]
        if self.hosting:
            arguments += ["--tether", "host"]
            arguments += [f"--advertise={self.advertise}"] if self.advertise else []
        else:
            arguments += ["--tether", "solo", "--host", "127.0.0.1"]
        self._url = None
        self._process = self._spawn("server", arguments, subprocess.PIPE)
        return self._process

    def _start_gateway(self, url: str, server_output: IO[bytes] | None) -> None:
        # The gateway's input is the server's output, so it stops when the server does.
        arguments = ["eights_client.ssh", url, str(self.ssh_port)]
        if not (port := _ready_line(self._spawn("gateway", arguments, server_output))):
            raise self._failure("gateway")
        self.ssh_port = int(port)

    def _spawn(
        self, role: str, arguments: list[str], stdin: int | IO[bytes] | None
    ) -> subprocess.Popen[bytes]:
        # Settings meant for a headless server, such as a Redis URL, must not reach this one.
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.upper().startswith("EIGHTS_") or name in _INHERITED
        }
        environment |= {"EIGHTS_OWNER_KEY": self.owner_key, "EIGHTS_GATEWAY_KEY": self._gateway_key}
        if self.password:
            environment["EIGHTS_PASSWORD"] = self.password
        with (
            file_errors(f"start a {role} in {self.folder}"),
            (make_private(self.folder) / f"{role}.log").open("ab") as log,
        ):
            log.truncate(0)  # or an earlier run's last line could pass for this one's
            # Apart from the terminal, so that neither Ctrl-C nor a closed window ends it.
            return subprocess.Popen(
                [sys.executable, "-P", "-m", *arguments],
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=log,
                env=environment,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )

    def _failure(self, role: str) -> Failure:
        """A child that cannot start says why in the last line of its log."""
        log = self.folder / f"{role}.log"
        with file_errors(f"read {log}"):
            lines = log.read_text("utf-8", "replace").strip().splitlines()
        silent = f"The {role} stopped as it started: is the disk that holds {data_dir()} full?"
        return Failure("no_server", lines[-1] if lines else silent)


def _ready_line(process: subprocess.Popen[bytes]) -> str | None:
    """The last word of a child's first line, or None once it has exited without one."""
    assert process.stdout
    if words := process.stdout.readline().split():
        return words[-1].decode()
    process.wait()
    return None
