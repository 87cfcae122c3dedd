from relwhy.project import Answer


def drawn(questions):
    return [(question.relation, *question.pairs[0]) for question in questions]


def test_audit_answers_give_the_precision_and_never_train(project):
    before = list(project.facts(minimum=0).triples())
    questions = project.audit(10)
    change = project.answer(Answer(each.id, "no" if n < 3 else "yes") for n, each in enumerate(questions))
    project.learn()
    assert (change.added, change.withdrawn) == ((), ())
    assert list(project.facts(minimum=0).triples()) == before
    overall = project.precision()[0]
    assert (overall.relation, overall.checked, overall.precision) == (None, 10, 0.7)
    assert overall.low < 0.7 < overall.high


def test_a_draw_is_not_the_top_of_the_list_and_goes_on_where_it_was(project, believed):
    first = project.audit(10)
    assert set(drawn(first)) != {(fact.relation, fact.subject, fact.object) for fact in project.facts()[:10]}
    assert project.audit(10) == first
    project.record(*(Answer(question.id, "yes") for question in first))
    rest = project.audit(1000)
    assert sorted(drawn(first + rest)) == sorted(believed(project))


def test_a_fact_can_be_both_audited_and_judged(project):
    [question] = project.audit(1)
    assert project.question_on_fact(*drawn([question])[0]).id != question.id


def test_a_draw_from_one_relation_does_not_speak_for_all(project):
    project.record(*(Answer(question.id, "no") for question in project.audit(3, "bornIn")))
    assert {row.relation for row in project.precision()} == {"bornIn"}


def test_known_facts_are_not_audited(project, write):
    project.add(write("k.csv", "subject,relation,object\nAda,bornIn,London\n"))
    assert ("bornIn", "Ada", "London") not in drawn(project.audit(1000))
