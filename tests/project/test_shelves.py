from relwhy.project import Answer, Ignore, Merge, Project
from relwhy.project.parts import Content

CHAINED = ("owns", "Halcyon Group", "Quillon Optics")


def session(folder):
    """What a new process gets, which leaves the project as it found it."""
    project = Project(folder)
    questions = project.ask(3)
    project.record(Answer(questions[0].id, "yes"))
    found = questions, list(project.facts(minimum=0.1)), project.why(*CHAINED), project.entities("an")
    project.undo()
    return found


def shelved(project):
    return [path for path in (project.path / "models" / "shelves").rglob("*") if path.is_file()]


def test_shelves_change_no_result_even_when_damaged(project, monkeypatch):
    project.record(Merge("Marlow Dairies", "Greyfield Farms"), Ignore("Norhaven"))
    made, read = session(project.path), session(project.path)
    assert len(shelved(project)) > 10
    for number, path in enumerate(shelved(project)):
        path.write_bytes(path.read_bytes()[number % 2 * 9 : -number % 3 * 5 - 1])
    mended = session(project.path)
    monkeypatch.setattr("relwhy.project.shelves.LARGE", float("inf"))
    assert made == read == mended == session(project.path)


def test_a_new_process_unpacks_only_the_documents_that_it_shows(project, monkeypatch):
    session(project.path)
    unpacked, unpack = [], Content.unpack
    monkeypatch.setattr(Content, "unpack", lambda packed: unpacked.append(packed) or unpack(packed))
    again = Project(project.path)
    again.record(Answer(again.question_on_fact(*CHAINED).id, "yes"))
    assert len(again.fact(*CHAINED).evidence) == len(unpacked) == 2


def test_shelves_do_not_pile_up(project):
    for name in ("Norhaven", "Eastmere", "Dunmarrow"):
        project.changes(project.record(Ignore(name)))
    assert len(list((project.path / "models" / "shelves").iterdir())) == 2


def test_a_removed_document_leaves_no_name_on_a_shelf(project):
    project.entities()
    assert any(b"Quillon" in path.read_bytes() for path in shelved(project))
    project.remove(project.path / "news")
    assert not shelved(project)
