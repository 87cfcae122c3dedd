import os
import shutil
from pathlib import Path

import pytest

from relwhy.project import Project
from relwhy.project.demo import build_demo


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets."""
    if "RELWHY_DATA" not in os.environ:
        pytest.skip("RELWHY_DATA is not set")
    return Path(os.environ["RELWHY_DATA"])


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    return build_demo(tmp_path_factory.mktemp("demo")).path


@pytest.fixture
def project(demo_folder, tmp_path):
    """A copy of the demo, which has learnt."""
    return Project(shutil.copytree(demo_folder, tmp_path / "kb"))
