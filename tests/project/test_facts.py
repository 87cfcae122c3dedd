import pytest

from relwhy import InputError
from relwhy.project import Answer, EditedMeanwhile, Project

CHAINED = ("owns", "Halcyon Group", "Quillon Optics")


def add_rules(project, text):
    old = project.rules_file()
    project.save_rules(old.text + text + "\n", old.version)


def test_facts_are_ranked_and_say_where_they_come_from(project):
    facts = list(project.facts())
    assert [fact.confidence for fact in facts] == sorted((fact.confidence for fact in facts), reverse=True)
    assert all(bool(fact.evidence[0].premise) == (fact.status == "inferred") for fact in facts)
    assert [(fact.relation, fact.subject, fact.object) for fact in project.facts(status="inferred")] == [CHAINED]


def test_a_page_is_a_slice_of_the_whole(project):
    facts = project.facts()
    assert [*facts[:7], *facts[7:]] == list(facts)
    assert (facts[-1], facts[3]) == (list(facts)[-1], list(facts)[3])
    with pytest.raises(IndexError):
        facts[len(facts)]


def test_filters_combine(project, believed):
    assert believed(project, relation="bornIn", entity="okafor") == {("bornIn", "Maren Okafor", "Kestrel Bay")}
    assert believed(project, entity="Halcyon Group", search="QUILL") == {CHAINED}
    assert believed(project, entity="Nobody") == believed(project, search="%") == set()
    with pytest.raises(InputError, match="Did you mean 'bornIn'"):
        project.facts(relation="bornin")


def test_a_minimum_of_zero_gives_every_pair_in_every_relation(project):
    everything = list(project.facts(minimum=0).triples())
    assert len(everything) == len(set(everything)) == 5 * len({(fact.subject, fact.object) for fact in everything})


def test_denied_and_hedged_sentences_stand_beside_a_fact_and_do_not_support_it(project):
    rumour = project.fact("owns", "Halcyon Group", "Tidewell Energy")
    assert rumour.confidence < 0.1
    assert (rumour.evidence, [doubt.stance for doubt in rumour.doubts]) == ((), ["denied", "hedged"])


def test_a_symmetric_fact_is_listed_once(project):
    add_rules(project, 'relation rival(ORG, ORG) symmetric\n"X competes with Y" => rival(X, Y)')
    project.learn()
    pairs = [{fact.subject, fact.object} for fact in project.facts("rival")]
    assert pairs.count({"Marlow Dairies", "Greyfield Farms"}) == 1
    assert project.fact("rival", "Greyfield Farms", "Marlow Dairies").evidence


def test_why_follows_rules_through_other_pairs_to_their_sentences(project):
    chain = project.why(*CHAINED).chains[0]
    assert [step.source for step in chain.steps] == ["rule"] * 3
    assert [evidence.subject.text for evidence in chain.evidence] == ["Halcyon Group", "Brightloom Sensors"]


def test_neighbours_come_from_both_entities(project):
    near = project.neighbours("Maren Okafor", "Norhaven", limit=4)
    assert [sum(name in (fact.subject, fact.object) for fact in near) for name in ("Maren Okafor", "Norhaven")] == [
        2,
        2,
    ]


def test_edited_rules_put_the_facts_out_of_date_but_comments_do_not(project, believed):
    before = believed(project)
    add_rules(project, "# A comment.")
    assert project.out_of_date() is None
    add_rules(project, '"X sued Y" => sued(X, Y)')
    assert "rules.txt" in project.out_of_date()
    assert believed(project) == before
    assert project.rules()[-1].coverage == 1
    assert project.learn().out_of_date is None
    assert ("sued", "Northgate Rail", "Ironbark Construction") in believed(project)


def test_a_mistake_in_the_rules_leaves_the_earlier_fit(project, believed):
    add_rules(project, '"X sued Y" -> sued(X, Y)')
    with pytest.raises(InputError, match=r"rules\.txt, line 16"):
        project.learn()
    assert project.out_of_date()
    assert CHAINED in believed(project)


def test_a_rule_that_matches_nothing_is_reported_with_near_patterns(project):
    add_rules(project, '"X is headquarted in Y" => basedIn(X, Y)')
    project.learn()
    [report] = project.unmatched_rules()
    assert '"X headquartered in Y"' in report.unmatched[0].nearest


def test_rules_edited_on_disk_meanwhile_are_not_overwritten(project):
    opened = project.rules_file()
    (project.path / "rules.txt").write_text("relation mine\n")
    with pytest.raises(EditedMeanwhile):
        project.save_rules("relation theirs\n", opened.version)
    assert project.rules_file().text == "relation mine\n"


def test_an_empty_project_answers_every_call(tmp_path):
    project = Project(tmp_path / "new", create=True)
    assert not project.overview().learned
    calls = project.facts, project.ask, project.audit, project.precision, project.rules, project.suggest
    assert [list(call()) for call in (*calls, project.entities, project.training_mentions)] == [[]] * 8


def test_questions_come_with_only_declarations_and_before_any_learn(empty, project):
    empty.add(project.path / "news")
    add_rules(empty, 'relation leads(PER, ORG) "the person runs the firm"')
    questions = empty.ask(3)
    assert len(questions) == 3
    assert empty.answer(Answer(question.id, "yes") for question in questions).added


def test_declaring_a_relation_puts_the_readers_own_aside(tmp_path, write, believed):
    project = Project(tmp_path / "read", create=True)
    project.add(write("a.txt", "Marie Curie was born in Warsaw. Pierre Curie died in Paris."))
    assert {"place of birth", "place of death"} <= {relation for relation, *_ in believed(project)}
    add_rules(project, "relation bornIn\n`place of birth`(X, Y) => bornIn(X, Y)")
    overview = project.learn()
    assert believed(project) == {("bornIn", "Marie Curie", "Warsaw")}
    assert (overview.facts, overview.relations, overview.reader_relations["place of death"]) == (1, {"bornIn": 1}, 1)
    assert [question.relation for question in project.audit()] == ["bornIn"]
    assert believed(project, relation="place of death") == {("place of death", "Pierre Curie", "Paris")}
    assert project.facts()[0].evidence[0].text == "Marie Curie was born in Warsaw."
