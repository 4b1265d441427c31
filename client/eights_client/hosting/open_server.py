"""The server that `eights web` starts when it is given none."""

from contextlib import suppress
from pathlib import Path

from eights_client.failure import Failure, file_errors
from eights_client.folders import data_dir, write_private
from eights_client.hosting.child_server import ChildServer, is_served
from eights_protocol.values import variable


class OpenServer(ChildServer):
    """A child server at which anyone may open a table. It has the same folder on every run.

    After a crash of `eights web` the last run's server may still be up, and is then used as it is.
    """

    def __init__(self, host: str, password: str | None, *, public: bool) -> None:
        super().__init__("server", hosting=True, password=password, web_port=None)
        self._host, self._public = host, public
        self._is_borrowed = False  # another run started the server
        key_file = self.folder / "gateway-key"
        with file_errors(f"use {key_file}"):
            if not key_file.exists():
                write_private(key_file, self.gateway_key.encode())
            self.gateway_key = key_file.read_text("ascii", "ignore")

    def ensure_running(self) -> str:
        if not (self._is_borrowed and is_served(self.folder)):
            self._is_borrowed = False
            try:
                return super().ensure_running()
            except Failure:
                if not is_served(self.folder):
                    raise
            self._is_borrowed, self.port = True, int((self.folder / "port").read_text())
        return f"ws://127.0.0.1:{self.port}"

    def stop(self, *, wait: bool = True) -> None:
        """Stop at once, whoever is playing. Their tables are there again on the next run."""
        if self._process:
            self._process.terminate()
            with suppress(OSError):
                (self.folder / "port").unlink()
        super().stop(wait=wait)

    def _folder_of(self, game_id: str) -> Path:
        return data_dir() / "web" / game_id

    def _variables(self) -> dict[str, str | None]:
        reach = {
            "EIGHTS_HOST": self._host,
            "EIGHTS_PUBLIC": "on" if self._public else None,
            "EIGHTS_PUBLISHED_ON": variable("EIGHTS_PUBLISHED_ON"),  # as in a container
        }
        return super()._variables() | reach | {"EIGHTS_OWNER_KEY": None}
