"""What one SSH guest can do to another: `python -m benchmarks.guests`.

A gateway and its server run on loopback. One guest floods it, just inside its limits and on the
largest terminal, while a guest from another address types in a lobby's chat.
"""

import asyncio
import os
import subprocess
import tempfile
from collections.abc import Callable
from time import perf_counter

import asyncssh

from benchmarks.processes import fresh_server
from benchmarks.reports import print_heading, print_times
from eights_client.ssh.terminal import LARGEST
from tests.support.peers import table
from tests.support.terminal import EIGHTS

Guest = asyncssh.SSHClientProcess[bytes]

# What the flooder does every 10 ms.
FLOODS: dict[str, Callable[[Guest, int], None]] = {
    "Nothing": lambda guest, _: None,
    "12 KB of keys a second": lambda guest, _: guest.stdin.write(b"x\x7f" * 60),
    "100 redraws a second": lambda guest, _: guest.stdin.write(b"\x0c"),
    "100 resizes a second": lambda guest, n: guest.change_terminal_size(240 - n % 2, 70),
}


async def sit_down(port: int, address: str, size: tuple[int, int]) -> Guest:
    """Join the listed table, and open its chat."""
    nothing_of_the_users = {"config": None, "client_keys": None, "agent_path": None}
    connection = await asyncssh.connect(
        "127.0.0.1",
        port,
        username="guest",
        known_hosts=None,
        local_addr=(address, 0),
        **nothing_of_the_users,
    )
    guest = await connection.create_process(term_type="xterm", term_size=size, encoding=None)
    for keys in (b"\r", b"/", b""):
        await asyncio.sleep(0.7)
        await guest.stdout.read(2**20)
        guest.stdin.write(keys)
    return guest


async def flood(guest: Guest, act: Callable[[Guest, int], None]) -> None:
    await guest.redirect_stdout(asyncssh.DEVNULL)
    for number in range(2000):
        if guest.is_closing():
            break  # the gateway has hung up on it
        act(guest, number)
        await asyncio.sleep(0.01)


async def main(url: str, port: int) -> None:
    await table(url, 1, seats=7, start=False, listed=True)
    typist = await sit_down(port, "127.0.0.1", (80, 24))
    print_heading("The other guest sends", "A key to its redraw: median, ms", "p99, ms")
    for name, act in FLOODS.items():
        flooder, taken = await sit_down(port, "127.0.0.9", (LARGEST.columns, LARGEST.rows)), []
        flooding, end_at = asyncio.create_task(flood(flooder, act)), perf_counter() + 4
        while perf_counter() < end_at or len(taken) < 2:
            began = perf_counter()
            typist.stdin.write(b"Z")
            await typist.stdout.readuntil(b"Z")
            taken.append(perf_counter() - began)
            typist.stdin.write(b"\x7f")
            await typist.stdout.read(2**20)
            await asyncio.sleep(0.05)
        print_times(name + (", until hung up on" if flooding.done() else ""), taken)
        flooding.cancel()
        flooder.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, fresh_server() as server:
        command = [EIGHTS, "gateway", "--server", server.url]
        with subprocess.Popen(
            [*command, "--host", "127.0.0.1", "--port", "0"],
            env=os.environ | {"EIGHTS_HOME": folder, "EIGHTS_DISCOVERY": "off"},
            stdout=subprocess.PIPE,
            text=True,
        ) as gateway:
            try:
                asyncio.run(main(server.url, int(gateway.stdout.readline().split()[-1])))
            finally:
                gateway.kill()
