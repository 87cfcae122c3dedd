import shutil

import pytest

from relwhy.project import Project
from relwhy.project.demo import build_demo


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    return build_demo(tmp_path_factory.mktemp("demo")).path


@pytest.fixture
def project(demo_folder, tmp_path):
    """A copy of the demo, which has learnt."""
    return Project(shutil.copytree(demo_folder, tmp_path / "kb"))


@pytest.fixture
def empty(tmp_path, demo_folder):
    """A project with no documents that knows the demo's names, and needs no reader."""
    project = Project(tmp_path / "empty", create=True)
    project.add(model="none", entities=demo_folder / "names.csv")
    return project


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def believed():
    return lambda project, **wanted: {(f.relation, f.subject, f.object) for f in project.facts(**wanted).triples()}
