"""Skipping a test, with the reason, on a computer that cannot run it."""

import os
import socket
import sys
from functools import cache

import pytest

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such thing")
LOOPBACK_ALIASES = "loopback addresses beyond 127.0.0.1, which macOS does not have by default"


def need(present, what):
    """Skip the test where `what` is absent. CI on Linux must have everything, so there it fails."""
    if present:
        return
    if os.environ.get("CI") and sys.platform == "linux":
        pytest.fail(f"CI needs {what}")
    pytest.skip(f"needs {what}", allow_module_level=True)


@cache
def has_loopback_aliases():
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.9", 0))
        except OSError:
            return False
    return True
