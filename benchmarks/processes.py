"""What the benchmarks share. It reads /proc, so it needs Linux."""

import asyncio
import resource
from collections.abc import Awaitable, Iterable
from itertools import islice
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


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
