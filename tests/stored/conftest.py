import json
import shutil
from pathlib import Path

import pytest

V1 = Path(__file__).parent / "v1"


@pytest.fixture
def v1(tmp_path):
    """A copy of the samples, for a test to open and change."""
    return shutil.copytree(V1, tmp_path / "v1")


@pytest.fixture
def expected():
    return json.loads((V1 / "expected.json").read_bytes())
