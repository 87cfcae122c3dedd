from dataclasses import replace

import pytest

from relwhy import InputError
from relwhy.beliefs import Beliefs
from relwhy.explain import Step
from relwhy.formats import parse_marked
from relwhy.project import Answer, Correction, Project
from relwhy.records import Span

SUBSIDIARY = Step('"X, subsidiary of Y"', "owns(Y, X)", 0.5)
IRONBARK = ("owns", "Halcyon Group", "Ironbark Construction")
BORN = ("bornIn", "Maren Okafor", "Kestrel Bay")


def names(facts):
    return {(fact.relation, fact.subject, fact.object) for fact in facts}


def test_a_yes_adds_facts_and_says_which(project, believed):
    before = believed(project)
    change = project.answer([Answer(project.question_on_step(SUBSIDIARY).id, "yes")])
    assert IRONBARK in names(change.added) == believed(project) - before
    assert names(change.withdrawn) == before - believed(project)


def test_a_no_on_a_step_withdraws_what_rested_on_it(project):
    step = project.why("owns", "Halcyon Group", "Quillon Optics").chains[0].steps[-1]
    change = project.answer([Answer(project.question_on_step(step).id, "no")])
    assert ("owns", "Halcyon Group", "Quillon Optics") in names(change.withdrawn)


def test_a_fact_can_be_confirmed_or_rejected_in_place(project):
    question = project.question_on_fact(*BORN)
    project.record(Answer(question.id, "yes"))
    assert project.fact(*BORN).status == "confirmed"
    assert BORN in names(project.answer([Answer(question.id, "no")]).withdrawn)


@pytest.mark.parametrize("learn_between", [False, True])
def test_undo_restores_the_facts_exactly_and_erases_nothing(project, learn_between):
    before = list(project.facts(minimum=0).triples())
    project.answer(Answer(question.id, "no") for question in project.ask(3))
    if learn_between:
        project.learn()
    assert list(project.facts(minimum=0).triples()) != before
    project.undo()
    assert list(project.facts(minimum=0).triples()) == before
    assert [(entry.kind, entry.undone) for entry in project.history()] == [("answer", True)] * 3 + [("undo", False)] * 3


def test_undo_takes_an_entry_a_question_or_an_annotators_last_round(project):
    first, second, third = (question.id for question in project.ask(3))
    project.record(Answer(first, "yes"), Answer(second, "yes"), annotator="ann")
    project.record(Answer(third, "yes"), annotator="ann")
    project.record(Answer(first, "no", "bob"))

    def standing():
        return [entry.id for entry in project.history() if entry.kind == "answer" and not entry.undone]

    project.undo(annotator="ann")
    assert standing() == [1, 2, 4]
    project.undo(first)
    assert standing() == [2]
    undo = project.undo(2)
    assert standing() == []
    for gone in (None, 2, 99):
        with pytest.raises(InputError):
            project.undo(gone)
    project.undo(undo)
    assert standing() == [2]


def test_answered_questions_are_not_asked_again(project):
    first = {question.id for question in project.ask(4)}
    project.answer(Answer(id_, "unsure") for id_ in first)
    assert first.isdisjoint(question.id for question in project.ask(10))


def test_the_majority_of_annotators_wins(project, believed):
    id_ = project.question_on_step(SUBSIDIARY).id
    project.record(*(Answer(id_, grade, name, 4) for name, grade in {"a": "yes", "b": "yes", "c": "no"}.items()))
    assert IRONBARK in believed(project)
    assert (len(project.agreement().annotators), project.agreement().seconds) == (3, 4)


def test_one_unknown_question_records_none_of_the_round(project, write):
    path = write("a.csv", f"id,answer\n{project.ask(1)[0].id},yes\nabc,no\n")
    with pytest.raises(InputError, match=r"a\.csv, answer 2: .*'abc'"):
        project.answer(path)
    assert project.history() == []


def test_answers_given_during_a_learn_are_replayed(project, believed, monkeypatch):
    other, save = Project(project.path), Beliefs.save

    def answer_and_save(beliefs, folder):
        other.answer([Answer(other.question_on_step(SUBSIDIARY).id, "yes")])
        save(beliefs, folder)

    monkeypatch.setattr(Beliefs, "save", answer_and_save)
    project.learn()
    assert IRONBARK in believed(project) & believed(other) & believed(Project(project.path))


def test_closing_spares_the_next_process_the_replay(project, monkeypatch):
    project.answer([Answer(project.question_on_step(SUBSIDIARY).id, "yes")])
    project.close()
    monkeypatch.setattr(Beliefs, "updated", None)
    assert list(Project(project.path).facts(minimum=0.1)) == list(project.facts(minimum=0.1))


def test_a_correction_gives_its_label_and_rationale_until_undone(project, believed):
    mention = parse_marked("[Ironbark Construction], a subsidiary of [Halcyon Group], denies any fault.")
    turned = replace(mention, head=mention.tail, tail=mention.head, label="owns", rationale=(Span(25, 35),))
    assert IRONBARK in names(project.changes(project.record(Correction(turned), annotator="ann")).added)
    [evidence] = project.fact(*IRONBARK).evidence
    assert evidence.document.endswith("10-rail-dispute.txt")
    assert [word.text for word in evidence.rationale] == ["subsidiary"]
    assert "corrections" in project.out_of_date()
    project.undo()
    assert (project.corrections(), project.out_of_date()) == ([], None)
    assert IRONBARK not in believed(project)


def test_a_correction_to_no_relation_withdraws_the_fact(project):
    mention = parse_marked("[Marlow Dairies] is based in [Dunmarrow].")
    change = project.changes(project.record(Correction(replace(mention, label=()))))
    assert ("basedIn", "Marlow Dairies", "Dunmarrow") in names(change.withdrawn)


def test_a_correction_needs_no_document_but_must_say_something(project):
    mention = parse_marked("[Ada] hails from [London].")
    with pytest.raises(InputError, match="needs a label"):
        project.record(Correction(mention))
    project.record(Correction(replace(mention, label="bornIn")))
    assert project.fact("bornIn", "Ada", "London").status == "given"


def test_training_mentions_carry_the_beliefs_and_the_answers(project):
    project.answer([Answer(project.question_on_step(SUBSIDIARY).id, "yes")])
    labels = {(each.head.identity, each.tail.identity): each.label for each in project.training_mentions()}
    assert labels["Halcyon Group", "Ironbark Construction"] == ("owns",)
    assert labels["Ironbark Construction", "Halcyon Group"] == labels["Maren Okafor", "Gideon Achterberg"] == ()
    assert ("Halcyon Group", "Tidewell Energy") not in labels


def test_training_mentions_keep_directed_labels(empty, write):
    line = '1\t"The <e1>flood</e1> came from <e2>rain</e2>."\nCause-Effect(e2,e1)\nComment:\n\n'
    empty.add(write("train.txt", line))
    assert [mention.labels for mention in empty.training_mentions()] == [("Cause-Effect(e2,e1)",)]
