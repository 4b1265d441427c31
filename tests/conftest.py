import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_environment(tmp_path, monkeypatch):
    """No test reads the user's settings, writes the user's files or uses mDNS."""
    for name in [name for name in os.environ if name.startswith("EIGHTS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("EIGHTS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("EIGHTS_DISCOVERY", "off")
