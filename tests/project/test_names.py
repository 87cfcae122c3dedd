import pytest

from relwhy import InputError
from relwhy.project import Merge, Project

TERMS = "name,aliases,type\nAda Reed,Reed|The Countess,PER\nBo Lind,,PER\nAcme,ACME Works,ORG\nBolt,,ORG\nCog,,ORG\n"


@pytest.fixture
def learnt(tmp_path, write):
    def learn(rules, *files):
        project = Project(tmp_path / "named", create=True)
        story = write("story.txt", "Reed founded Acme. Bo Lind founded Bolt. Bolt bought Cog.")
        project.add(story, *files, model="none", entities=write("terms.csv", TERMS))
        (project.path / "rules.txt").write_text(rules)
        project.learn()
        return Project(project.path)

    return learn


@pytest.mark.parametrize("name", ["Ada Reed", "ada reed", "Reed", "the Countess"])
def test_a_rule_may_call_an_entity_by_any_of_its_names(learnt, believed, name):
    project = learnt(f'"X founded Y" => founded(X, Y)\nfounded("{name}", Y) => backs("Bo Lind", Y)')
    assert believed(project, relation="backs") == {("backs", "Bo Lind", "Acme")}
    assert (project.rules()[1].coverage, project.out_of_date()) == (1, None)


def test_a_rule_follows_its_entity_into_a_merge(learnt, believed):
    project = learnt('likes("Bo Lind", "Acme Works")')
    project.record(Merge("Acme", "Cog"))
    assert believed(project, relation="likes") == {("likes", "Bo Lind", "Cog")}


def test_a_rule_may_name_an_entity_that_no_document_has(learnt):
    assert learnt('likes("Bo Lind", "Zed")').fact("likes", "Bo Lind", "Zed").confidence == 1


def test_a_name_of_two_entities_is_refused_in_a_rule(empty, write):
    entity = '{{"start": {}, "end": {}, "id": "{}"}}'.format
    empty.add(
        write("m.jsonl", f'{{"text": "Ann met Ann.", "head": {entity(0, 3, "Q1")}, "tail": {entity(8, 11, "Q2")}}}')
    )
    (empty.path / "rules.txt").write_text('\nknows("Ann", "Bob")')
    with pytest.raises(InputError, match=r"rules\.txt, line 2: 'Ann' .* Q1; Q2"):
        empty.learn()


def test_a_known_fact_that_uses_aliases_labels_the_sentences_of_its_pair(learnt, write):
    project = learnt("", write("known.csv", "subject,relation,object\nThe Countess,founded,acme works\n"))
    [fact] = project.facts(status="given")
    assert (fact.subject, fact.object, fact.evidence[0].text) == ("Ada Reed", "Acme", "Reed founded Acme.")


def test_a_pronoun_is_no_name(empty, write):
    empty.add(write("a.txt", "Maren Okafor left Norhaven. She founded Tidewell Energy."))
    assert [(entity.mentions, entity.names) for entity in empty.entities("okafor")] == [(2, ("Maren Okafor",))]
    assert empty.identities("she") == []


def test_a_bad_term_can_be_skipped(empty, write):
    terms, story = write("terms.csv", "name,type\nBolt,ORG\n,ORG\nCog,ORG\n"), write("a.txt", "Bolt bought Cog.")
    with pytest.raises(InputError, match=r"terms\.csv, line 3"):
        empty.add(story, entities=terms)
    added = empty.add(story, entities=terms, skip_bad=True)
    assert (added.mentions, added.bad_records) == (1, 1)
