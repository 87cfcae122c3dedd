"""Random samples of the facts, and the precision that their checks show.

Every fact has a fixed random place in a queue, and an audit takes from the front. So the checked facts stay a fair
sample when the table changes: the next audit first catches up on the new facts that come before them.
"""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2b

from relwhy.beliefs import Question
from relwhy.feedback.audit import Check
from relwhy.feedback.combining import combine
from relwhy.feedback.questions import fact_question
from relwhy.project import history, questions
from relwhy.project.edits import Renamer
from relwhy.project.facts import select
from relwhy.project.state import State
from relwhy.project.store import Store
from relwhy.records import Triple


def draw(store: Store, state: State, number: int, relation: str | None) -> list[Question]:
    """Known facts are left out: they are not the project's work."""
    answered = {answer.id for answer in history.answers_in(state.entries)}
    reached, drawn = [], list[Question]()
    for fact in sorted(select(state, [relation] if relation else state.relations).triples(), key=_place):
        if len(drawn) == number:
            break
        if state.beliefs.status(fact.relation, fact.subject, fact.object) != "given":
            reached.append(id_ := f"a{_place(fact)}")
            if id_ not in answered:
                drawn.append(replace(fact_question(state.beliefs, fact.relation, fact.subject, fact.object), id=id_))
    with store.writing() as db:
        questions.insert(db, drawn)
        db.executemany(
            "INSERT INTO audits VALUES (?, ?) ON CONFLICT DO UPDATE SET from_all = max(from_all, excluded.from_all)",
            ((id_, relation is None) for id_ in reached),
        )
    return drawn


def checks(store: Store, state: State) -> Iterator[Check]:
    """Each checked fact, with the confidence that it has now."""
    renamer = Renamer(history.edits_in(state.entries))
    with store.reading() as db:
        from_all = dict(db.execute("SELECT * FROM audits"))
        for id_, agreed in combine(each for each in history.answers_in(state.entries) if each.id in from_all).items():
            question = questions.renamed(questions.asked(db, id_), renamer)
            if question and question.relation:
                confidence = state.beliefs.belief(question.relation, *question.pairs[0])
                yield Check(question.relation, confidence, agreed.belief, bool(from_all[id_]))


def _place(fact: Triple) -> str:
    return blake2b(f"{fact.relation}\0{fact.subject}\0{fact.object}".encode(), digest_size=5).hexdigest()
