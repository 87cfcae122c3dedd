"""Best-first search from what was observed to a fact."""

import heapq
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import prod

from relwhy.explain.inquiry import Cell, Inquiry
from relwhy.explain.reasons import Reason, by_model, by_rules, own_terms
from relwhy.logic import POSSIBLE, Atom

MAX_CELLS = 100
CERTAIN = 0.999
SLACK = 0.15


@dataclass(frozen=True, slots=True)
class Proof:
    """Reasons in the order of their use, and the observed cells that they start from."""

    reasons: tuple[Reason, ...] = ()
    starts: tuple[Cell, ...] = ()

    @property
    def belief(self) -> float:
        return prod(reason.belief for reason in self.reasons)


def proofs(inquiry: Inquiry, goal: Cell) -> Iterator[Proof]:
    """The most believed first. Each cell on the way is settled once, by its best proof, so none is circular."""
    starts, reasons = _explore(inquiry, goal)
    waiting = defaultdict(list)
    for reason in reasons:
        for cell in reason.needs:
            waiting[cell].append(reason)
    offers = [*starts.items(), *((reason.cell, Proof((reason,))) for reason in reasons if not reason.needs)]
    queue: list[tuple[float, int, int, Cell, Proof]] = []
    settled: dict[Cell, Proof] = {}
    order = count()
    while offers or queue:
        for cell, proof in offers:
            heapq.heappush(queue, (-proof.belief, len(proof.reasons), next(order), cell, proof))
        offers = []
        *_, cell, proof = heapq.heappop(queue)
        if cell in settled or _overclaims(inquiry, cell, proof):
            continue
        if cell == goal:
            yield proof
            continue
        settled[cell] = proof
        ready = (reason for reason in waiting[cell] if settled.keys() >= set(reason.needs))
        offers = [(reason.cell, _joined([settled[need] for need in reason.needs], reason)) for reason in ready]


def stated(inquiry: Inquiry, cell: Cell) -> Proof:
    """The proof of a relation that was shown as such: it was given, or the reader labelled a sentence with it."""
    belief = inquiry.given(cell.column, cell.column, cell.pair)
    reason = Reason((), Atom(cell.column), own_terms(cell), belief, "given" if belief >= CERTAIN else "reader")
    return Proof((reason,), (cell,))


def _overclaims(inquiry: Inquiry, cell: Cell, proof: Proof) -> bool:
    """A way through a paraphrase is the model's reason only if the model gets as far."""
    paraphrased = {each.cell for each in proof.reasons if each.source == "model" and each.conclusion.column.phrase}
    if cell.column.phrase or not paraphrased or paraphrased.isdisjoint(proof.reasons[-1].needs):
        return False
    match proof.starts:
        case [(column, cell.pair)]:
            return proof.belief > inquiry.given(column, cell.column, cell.pair) + SLACK
        case _:
            return proof.belief > inquiry.belief(cell) + SLACK


def _joined(parts: list[Proof], last: Reason) -> Proof:
    reasons = {reason.cell: reason for part in parts for reason in part.reasons}
    return Proof((*reasons.values(), last), tuple(dict.fromkeys(cell for part in parts for cell in part.starts)))


def _explore(inquiry: Inquiry, goal: Cell) -> tuple[dict[Cell, Proof], list[Reason]]:
    """The observed cells and the reasons that could bear on the goal, the nearest first."""
    starts: dict[Cell, Proof] = {}
    reasons: list[Reason] = []
    cells, seen = deque([goal]), {goal}
    for _ in range(MAX_CELLS):
        if not cells:
            break
        found = _reasons_for(inquiry, cells.popleft(), goal)
        reasons += found
        for cell in dict.fromkeys(need for reason in found for need in reason.needs if need not in seen):
            seen.add(cell)
            if inquiry.shown(cell):
                proof = None if cell.column.phrase else stated(inquiry, cell)
                starts[cell] = proof if proof and proof.belief < CERTAIN else Proof((), (cell,))
            if cell not in starts or starts[cell].reasons:
                cells.append(cell)
    return starts, reasons


def _reasons_for(inquiry: Inquiry, cell: Cell, goal: Cell) -> list[Reason]:
    found = list(by_rules(inquiry, cell))
    ruled = [reason.needs for reason in found]
    concluded = (column for column in inquiry.effects if column.phrase and inquiry.belief(Cell(column, cell.pair)))
    for column in dict.fromkeys([*inquiry.nearby(cell.pair), *concluded]):
        premise = Cell(column, cell.pair)
        if premise not in (cell, goal) and [premise] not in ruled and (cell == goal or inquiry.shown(premise)):
            found.append(by_model(inquiry, column, cell))
    return [reason for reason in found if reason.belief >= POSSIBLE]
