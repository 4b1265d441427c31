import os

import pytest


def need(present, what):
    """Skip the test where `what` is absent. CI must have everything, so there it fails."""
    if present:
        return
    if os.environ.get("CI"):
        pytest.fail(f"CI needs {what}")
    pytest.skip(f"needs {what}", allow_module_level=True)
