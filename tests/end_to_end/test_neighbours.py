"""Who is admitted, between two computers with real adapters on a network of their own."""

import subprocess
import sys

import pytest

from tests.support.namespaces import can_make_namespaces, ip, two_machines
from tests.support.needs import need

pytestmark = pytest.mark.system

PYTHON = (sys.executable, "-P", "-m")


@pytest.mark.parametrize(
    ("adapter", "own", "caller", "admitted"),
    [
        ("tailscale0", "100.101.1.2/32", "100.90.3.4/32", True),
        ("wwan0", "100.90.0.7/16", "100.90.3.4/16", False),
        ("wlan0", "2a01:e0a:1:2::20/64", "2a01:e0a:1:2::9/64", True),
        ("wlan0", "2a01:e0a:1:2::20/64", "2a01:e0a:1:3::9/64", False),
    ],
)
def test_neighbours_are_admitted_and_nobody_else(tmp_path, adapter, own, caller, admitted):
    """These addresses exist only inside the two namespaces, which have no way out."""
    need(can_make_namespaces(), "network namespaces")
    with two_machines(tmp_path) as (host, guest):
        far_end = ("peer", "name", adapter, "netns", guest.namespace)
        ip("link", "add", adapter, "netns", host.namespace, "type", "veth", *far_end)
        for machine, address, other in ((host, own, caller), (guest, caller, own)):
            at_once = ["nodad"] if ":" in address else []
            machine.run("ip", "address", "add", address, "dev", adapter, *at_once)
            machine.run("ip", "link", "set", adapter, "up")
            machine.run("ip", "route", "add", other.partition("/")[0], "dev", adapter)
        serve = host.command(*PYTHON, "eights_server", "--data-dir", tmp_path / "server")
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert f"ready at ws://{host.address}:" in server.stdout.readline()
                ask = guest.command(
                    *PYTHON, "eights_client", "list", "--server", own.partition("/")[0]
                )
                asked = subprocess.run(ask, capture_output=True, text=True, check=False)
            finally:
                server.terminate()

    refused = "admits only its own network" in asked.stderr
    assert (asked.returncode == 0, refused) == (admitted, not admitted), asked.stderr
