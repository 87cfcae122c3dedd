import os
from pathlib import Path

import pytest

import relwhy  # noqa: F401  (turns telemetry off before any test imports a runtime)


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets."""
    if "RELWHY_DATA" not in os.environ:
        pytest.skip("RELWHY_DATA is not set")
    return Path(os.environ["RELWHY_DATA"])
