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
    settled: dict[Cell, Proof] = {}
    waiting = defaultdict(list)
    queue: list[tuple[float, int, int, Cell, Proof]] = []
    order = count()

    def offer(cell: Cell, proof: Proof) -> None:
        heapq.heappush(queue, (-proof.belief, len(proof.reasons), next(order), cell, proof))

    for cell, proof in starts.items():
        offer(cell, proof)
    for reason in reasons:
        for cell in reason.needs:
            waiting[cell].append(reason)
        if not reason.needs:
            offer(reason.cell, Proof((reason,)))
    while queue:
        *_, cell, proof = heapq.heappop(queue)
        if cell == goal:
            yield proof
        elif cell not in settled:
            settled[cell] = proof
            for reason in (reason for reason in waiting[cell] if settled.keys() >= set(reason.needs)):
                offer(reason.cell, _joined([settled[need] for need in reason.needs], reason))


def stated(inquiry: Inquiry, cell: Cell) -> Proof:
    """The proof of a relation that was shown as such: it was given, or the reader labelled a sentence with it."""
    belief = inquiry.given(cell.column, cell.column, cell.pair)
    reason = Reason((), Atom(cell.column), own_terms(cell), belief, "given" if belief >= CERTAIN else "reader")
    return Proof((reason,), (cell,))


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
    for column in inquiry.nearby(cell.pair):
        premise = Cell(column, cell.pair)
        if premise not in (cell, goal) and [premise] not in ruled and (cell == goal or inquiry.shown(premise)):
            found.append(by_model(inquiry, column, cell))
    return [reason for reason in found if reason.belief >= POSSIBLE]
