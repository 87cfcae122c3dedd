"""`why`: the chains behind one fact, what stands against it, and a plain word where no chain shows the reason."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile

from relwhy.explain.chains import Chain, Explanation, Step
from relwhy.explain.inquiry import Cell, FindEvidence, Inquiry
from relwhy.explain.names import unknown
from relwhy.explain.obstacles import forbidding, missing
from relwhy.explain.reasons import Reason, own_terms
from relwhy.explain.search import CERTAIN, Proof, proofs, stated
from relwhy.logic import BELIEVED, POSSIBLE, Atom, Column, Constant, Distinct, Observer, RuleSet, Variable
from relwhy.logic.clauses import formula_of
from relwhy.logic.formulae import Term

WORTH_SHOWING = 0.3  # A chain of the model's is shown if it has this share of the belief in the fact,
CONVINCING = 0.6  # and with this share it accounts for that belief.
LETTERS = "XYZWVUTSRQPONMLKJHGFEDCB"


def why(
    model: Observer,
    rules: RuleSet,
    relation: str,
    subject: str,
    object_: str,
    evidence: FindEvidence = lambda *_: (),
    limit: int = 3,
) -> Explanation:
    """`evidence(column, subject, object)` gives the asserted sentences in which a column was shown for a pair."""
    _check_names(model, rules, relation, subject, object_)
    inquiry = Inquiry(model, rules, evidence)
    goal = Cell(Column(relation), model.entities.pair(subject, object_))
    belief = inquiry.belief(goal)
    chains = list(islice(_distinct(inquiry, goal, belief), limit))
    explained = any(found.belief >= CONVINCING * belief for found in chains)
    if inquiry.shown(goal) and ((proof := stated(inquiry, goal)).belief >= CERTAIN or not explained):
        chains = sorted([_chain(inquiry, goal, proof), *chains], key=lambda found: -found.belief)[:limit]
        explained = proof.belief >= CONVINCING * belief
    bans = {obstacle.rule: obstacle for obstacle in forbidding(inquiry, goal)}
    obstacles = (*bans.values(), *(missing(inquiry, goal) if belief < BELIEVED else ()))
    note = None if explained or belief < BELIEVED else _note(chains)
    return Explanation(relation, subject, object_, round(belief, 4), tuple(chains), obstacles, note)


def _check_names(model: Observer, rules: RuleSet, relation: str, *entities: str) -> None:
    if Column(relation) not in rules.columns and Column(relation) not in model.columns:
        raise unknown("relation", relation, [column.name for column in model.columns if not column.phrase])
    for entity in entities:
        if entity not in model.entities.numbers:
            raise unknown("entity", entity, model.entities.names)


def _distinct(inquiry: Inquiry, goal: Cell, belief: float) -> Iterator[Chain]:
    """A chain of the model's own is left out if it is weak, or if a better chain has the same sentences.

    One that the belief does not rest on is shown only behind a better one, so that it never passes for the reason.
    """
    covered: set[object] = set()
    plausible = takewhile(lambda proof: proof.belief >= POSSIBLE, proofs(inquiry, goal))
    weighed = [(proof, _reliance(inquiry, goal, proof)) for proof in plausible]
    for proof, reliance in sorted(weighed, key=lambda entry: -entry[0].belief * entry[1]):
        rules = {reason.line for reason in proof.reasons if reason.source in ("rule", "answer")}
        if not rules and proof.belief * (1 if covered else reliance) < WORTH_SHOWING * belief:
            continue
        found = _chain(inquiry, goal, proof, reliance)
        sentences = {(each.document, each.start, each.text) for each in found.evidence}
        grounds = {*(sentences or proof.starts), *rules, goal}
        if not grounds <= covered:
            covered |= grounds
            yield found


def _reliance(inquiry: Inquiry, goal: Cell, proof: Proof) -> float:
    """For a learnt reason, the odds that its sentences give the fact, as a share of the odds that the fact has."""
    start, *others = proof.starts or [goal]
    if others or start.pair != goal.pair or not start.column.phrase or proof.reasons[-1].support is None:
        return 1.0
    own, whole = inquiry.given(start.column, goal.column, goal.pair), inquiry.belief(goal)
    return 1.0 if own >= whole or whole >= CERTAIN else own * (1 - whole) / (whole * (1 - own))


def _chain(inquiry: Inquiry, goal: Cell, proof: Proof, reliance: float = 1.0) -> Chain:
    numbers = list(own_terms(goal).values())
    for reason in proof.reasons:
        numbers += [number for number in dict.fromkeys(reason.entities.values()) if number not in numbers]
    steps = tuple(_step(reason, numbers, inquiry.model.entities.names) for reason in proof.reasons)
    return Chain(round(proof.belief * reliance, 4), inquiry.evidence(proof.starts), steps, round(reliance, 4))


def _step(reason: Reason, numbers: list[int], names: list[str]) -> Step:
    """One entity keeps one letter all along the chain, whatever each rule calls it."""
    renamed: dict[Term, Term] = {}
    entities = {}
    for term, number in reason.entities.items():
        position = numbers.index(number)
        if isinstance(term, Variable) and position < len(LETTERS):
            renamed[term], entities[LETTERS[position]] = Variable(LETTERS[position]), names[number]
        else:
            renamed[term] = Constant(names[number])

    def rename(leaf: Atom | Distinct) -> Atom | Distinct:
        return replace(leaf, subject=renamed[leaf.subject], object=renamed[leaf.object])

    premise = str(formula_of((rename(leaf), holds) for leaf, holds in reason.premise))
    premise = premise or ("reader" if reason.source == "reader" else "given")
    belief = round(reason.belief, 4)
    return Step(premise, str(rename(reason.conclusion)), belief, reason.source, reason.line, reason.support, entities)


def _note(chains: list[Chain]) -> str:
    opening = "No one chain accounts for this belief." if chains else "No chain shows why this is believed."
    return f"{opening} The model relied on something else, such as the entities' types or a sentence's other words."
