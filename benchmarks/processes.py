"""Starting and measuring the benchmarks' processes. It reads /proc, so it needs Linux."""

import asyncio
import resource
import subprocess
from collections.abc import Awaitable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import TypeVar

from tests.support.servers import ServerProcess

T = TypeVar("T")


@contextmanager
def fresh_server(*flags: str) -> Iterator[ServerProcess]:
    """A server on loopback, with a data folder that is deleted afterwards."""
    with TemporaryDirectory() as folder, ServerProcess(Path(folder, "data"), *flags) as server:
        yield server


def time_to_exit(*command: object) -> float:
    began = perf_counter()
    subprocess.run([*map(str, command)], check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - began


def allow_many_sockets() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def resident_mib(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * resource.getpagesize() / 2**20


def cpu_seconds(pid: int | str) -> float:
    """Of a process and its children, to the nanosecond."""
    tasks = list(Path(f"/proc/{pid}/task").iterdir())
    own = sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9
    children = [child for task in tasks for child in (task / "children").read_text().split()]
    return own + sum(map(cpu_seconds, children))


async def in_groups(work: Iterable[Awaitable[T]], size: int = 100) -> list[T]:
    results: list[T] = []
    work = iter(work)
    while group := list(islice(work, size)):
        results += await asyncio.gather(*group)
    return results
