"""The gateway as a process: beside a headless server, or as the child of `eights host --ssh`."""

import asyncio
import errno
import logging
import os
import signal
from collections.abc import Iterable
from contextlib import AsyncExitStack, suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Final

from eights_client.failure import Failure
from eights_client.hosting.child_server import NEEDS_SSH_EXTRA
from eights_client.net.address import parse_server, short
from eights_protocol.parent import input_closed

if TYPE_CHECKING:
    from eights_client.ssh.gateway import SshGateway

log = logging.getLogger(__name__)

_SPARE_PORTS: Final = 20


def run_gateway(server: str, *, host: str, port: int, password: str | None, public: bool) -> None:
    """Serve guests of `server` until stopped. When ready, prints a line that ends in the port."""
    gateway = _gateway(parse_server(server), password)
    gateway.public = public
    if not gateway.gateway_key:
        log.warning(
            "Set the same EIGHTS_GATEWAY_KEY here and on the server. Without it, all guests "
            "share one address there, and one guest's wrong codes can lock out the rest."
        )
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(gateway, host, [port], as_child=False))


def run_as_child(server: str, port: int) -> None:
    """Serve guests on this port or a later one, until standard input ends."""
    gateway = _gateway(server, os.environ.get("EIGHTS_PASSWORD"))
    gateway.can_create = False
    ports = range(port, min(port + _SPARE_PORTS, 2**16))
    asyncio.run(_serve(gateway, "", ports, as_child=True))


def _gateway(server: str, password: str | None) -> "SshGateway":
    if not find_spec("asyncssh"):
        raise Failure("no_ssh", NEEDS_SSH_EXTRA)
    from eights_client.ssh.gateway import SshGateway

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger(__package__).setLevel(logging.INFO)
    return SshGateway(server, password, os.environ.get("EIGHTS_GATEWAY_KEY"))


async def _serve(gateway: "SshGateway", host: str, ports: Iterable[int], *, as_child: bool) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stop.set))
    if as_child:
        parent_gone = asyncio.create_task(input_closed())
        parent_gone.add_done_callback(lambda _: stop.set())
    async with AsyncExitStack() as stack:
        port = await _listen(stack, gateway, host, ports)
        print(f"SSH gateway to {short(gateway.server)} is listening on port {port}", flush=True)
        await stop.wait()


async def _listen(
    stack: AsyncExitStack, gateway: "SshGateway", host: str, ports: Iterable[int]
) -> int:
    for port in ports:
        try:
            return await stack.enter_async_context(gateway.listening(host, port))
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                message = f"Cannot listen for SSH on port {port}: {error.strerror or error}."
                raise Failure("no_gateway", message) from error
    raise Failure("no_gateway", f"Port {port} is in use: choose another for SSH.")
