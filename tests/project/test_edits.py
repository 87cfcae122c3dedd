import pytest

from relwhy import InputError
from relwhy.project import Answer, Ignore, Merge, Retype, Split


def test_a_merge_moves_facts_and_answers_and_can_be_undone(project, believed):
    project.record(Answer(project.question_on_fact("owns", "Corvid Freight", "Marlow Dairies").id, "yes"))
    before = list(project.facts())
    project.record(Merge("marlow dairies", "Greyfield Farms"))
    assert not any("Marlow Dairies" in fact for fact in believed(project, minimum=0))
    assert ("basedIn", "Greyfield Farms", "Dunmarrow") in believed(project, entity="Marlow Dairies")
    assert project.fact("owns", "Corvid Freight", "Greyfield Farms").status == "confirmed"
    project.undo()
    assert list(project.facts()) == before


def test_a_merge_reaches_later_documents_and_known_facts(project, write, believed):
    project.record(Merge("Marlow Dairies", "Greyfield Farms"))
    known = write("k.csv", "subject,relation,object\nAda,founded,Marlow Dairies\n")
    project.add(write("a.txt", "Corvid Freight bought Marlow Dairies."), known)
    assert {("owns", "Corvid Freight", "Greyfield Farms"), ("founded", "Ada", "Greyfield Farms")} <= believed(project)


def test_a_split_by_spelling_or_by_document(project, believed):
    project.record(Split("Maren Okafor", "Ben Okafor", name="Okafor"))
    assert {fact[0] for fact in believed(project, entity="Ben Okafor")} == {"bornIn"}
    assert "bornIn" not in {fact[0] for fact in believed(project, entity="Maren Okafor")}
    [story] = project.documents("corvid-results")
    project.record(Split("Norhaven", "Old Norhaven", documents=(story.name,)))
    assert believed(project, entity="Old Norhaven") == {("bornIn", "Beatrix Amundsen", "Old Norhaven")}


def test_a_retyped_entity_no_longer_fits_its_relation(project):
    change = project.changes(project.record(Retype("Dunmarrow", "PER")))
    assert [entity.type for entity in project.entities("dunmarrow")] == ["PER"]
    assert "Dunmarrow" in {fact.object for fact in change.withdrawn}


def test_an_ignored_entity_goes_with_its_facts(project, believed):
    change = project.changes(project.record(Ignore("Brightloom Sensors")))
    assert ("Halcyon Group", "Quillon Optics") in {(fact.subject, fact.object) for fact in change.withdrawn}
    assert project.entities("Brightloom") == []


def test_edits_of_one_round_build_on_each_other(project):
    project.record(Split("Maren Okafor", "Ben", name="Okafor"), Retype("Ben", "CHILD"))
    assert [entity.type for entity in project.entities() if entity.id == "Ben"] == ["CHILD"]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (Merge("Norhavn", "Eastmere"), "Did you mean 'Norhaven'"),
        (Merge("Okafor", "Maren Okafor"), "one entity already"),
        (Split("Maren Okafor", "Ben"), r"by name \(Maren Okafor; Okafor\)"),
        (Split("Maren Okafor", "Ben", name="Benny"), "Say which mentions"),
        (Split("Maren Okafor", " ", name="Okafor"), "a name of its own"),
        (Retype("Norhaven", ""), "a type"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(project, edit, message):
    with pytest.raises(InputError, match=message):
        project.record(edit)
    assert project.history() == []
