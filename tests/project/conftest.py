import pytest

from relwhy.project import Project


@pytest.fixture(autouse=True)
def shelves(monkeypatch):
    """Small projects keep what they work out on disk too, as large ones do."""
    monkeypatch.setattr("relwhy.project.shelves.LARGE", 0)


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
