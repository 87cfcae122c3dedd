"""Where a project stands."""

from relwhy.errors import InputError
from relwhy.explain import RuleReport, report_rules
from relwhy.feedback.answers import standing
from relwhy.logic import RuleSet, parse_rules
from relwhy.logic.formulae import atoms
from relwhy.project import documents, fits, history, rules
from relwhy.project.corrections import Correction
from relwhy.project.facts import select
from relwhy.project.results import Overview
from relwhy.project.sources import recipe_of
from relwhy.project.state import State
from relwhy.project.store import Store


def describe(store: Store, state: State | None) -> Overview:
    """There is no state before the first fit."""
    with store.reading() as db:
        (n_documents, mentions, known_facts), entries = documents.totals(db), history.read(db)
    recipe, counts = recipe_of(store), _counts(state) if state else {}
    relations = {name: count for name, count in counts.items() if state and name in state.relations}
    return Overview(
        documents=n_documents,
        mentions=mentions,
        known_facts=known_facts,
        rules=len(state.stated.rules) if state else 0,
        answers=len(standing(history.answers_in(entries))),
        corrections=sum(isinstance(edit, Correction) for edit in history.edits_in(entries)),
        facts=sum(relations.values()),
        relations=relations,
        reader_relations={name: count for name, count in counts.items() if count and name not in relations},
        learned=state is not None,
        out_of_date=out_of_date(store),
        model=recipe.model,
        entities=recipe.entities,
    )


def out_of_date(store: Store) -> str | None:
    """New documents and answers reach the facts by themselves. Rules, and examples to learn from, do not."""
    with store.reading() as db:
        if not (fit := fits.latest(db)):
            return None
        then, now = (history.edits_in(history.read(db, until)) for until in (fit.last_feedback, None))
        known_facts = documents.known_facts_stamp(db)
    try:
        text = rules.read(store).text
        same_rules = text == fit.rules or parse_rules(text) == parse_rules(fit.rules)
    except InputError:
        same_rules = False
    if not same_rules:
        return f"{rules.FILE} has changed"
    if known_facts != fit.known_facts:
        return "the known facts have changed"
    return "the corrections have changed" if any(isinstance(edit, Correction) for edit in {*then} ^ {*now}) else None


def unmatched(state: State) -> list[RuleReport]:
    view, stated = state.beliefs.view, state.stated
    idle = (rule for rule in stated.rules if not all(len(view.pairs(atom.column)) for atom in atoms(rule.premise)))
    return [report for report in report_rules(view, RuleSet(tuple(idle), stated.declarations)) if report.unmatched]


def _counts(state: State) -> dict[str, int]:
    """The believed facts of each relation, the commonest first."""
    counts = {relation: len(select(state, [relation])) for relation in state.beliefs.relations}
    return dict(sorted(counts.items(), key=lambda entry: -entry[1]))
