"""Putting a fact or an implication to a person."""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np

from relwhy.beliefs import Beliefs, Question
from relwhy.beliefs.table import pair_named
from relwhy.feedback.wording import in_words, types_in_words
from relwhy.logic import BELIEVED, Atom, Column, Constant, Formula, Implies, Or, Rule, X, Y
from relwhy.logic.formulae import atoms, variables
from relwhy.logic.grounding import matches
from relwhy.logic.pairs import Ints, union
from relwhy.records import Evidence

MAX_PAIRS = 200
EXAMPLES = 3
LONG = 300  # Characters.


def fact_question(beliefs: Beliefs, relation: str, x: str, y: str) -> Question:
    """Both orders of a symmetric fact are one question."""
    if relation in beliefs.rules.symmetric:
        x, y = sorted((x, y))
    atom, table = Atom(Column(relation), Constant(x), Constant(y)), beliefs.table
    support = beliefs.support(relation, x, y)
    sightings = table.sightings(pair_named(table.entities, x, y))[0].tolist()
    sightings.sort(key=lambda sighting: -support.get(table.position(sighting), 0))
    examples = tuple(_example(beliefs, sighting) for sighting in sightings[:EXAMPLES])
    spans = (examples[0].subject, examples[0].object) if examples else (None, None)
    names = (
        Constant(span.text if span and span.text not in id_ else id_) for span, id_ in zip(spans, (x, y), strict=True)
    )
    text = f"Is it true that {in_words(Atom(atom.column, *names), beliefs.reading.guidance.declarations)}?"
    return Question(_id(str(atom)), "fact", text, None, str(atom), relation, False, ((x, y),), examples)


def implication_question(
    beliefs: Beliefs, phrases: Sequence[str], conclusion: Column | str, reversed: bool = False
) -> Question:
    """Whether any of the phrases implies the conclusion, which holds of (Y, X) if `reversed`."""
    parts = tuple(Atom(Column(phrase, phrase=True)) for phrase in phrases)
    atom = Atom(Column(conclusion) if isinstance(conclusion, str) else conclusion, *((Y, X) if reversed else (X, Y)))
    return rule_question(beliefs, Rule(Implies(Or(parts) if len(parts) > 1 else parts[0], atom)))


def rule_question(beliefs: Beliefs, rule: Rule) -> Question:
    """Any rule that concludes one atom, such as a step of a chain."""
    premise, atom = rule.premise, atoms(rule.conclusion)[0]
    parts = atoms(premise)
    backward = atom.subject.name > atom.object.name
    listed = _is_list(beliefs, premise)
    id_ = _id(f"{sorted(map(str, parts)) if listed else premise} => {rule.conclusion}")
    random = np.random.default_rng(int(id_, 16))
    asked = _asked(beliefs, premise, atom, listed)
    examples: tuple[Evidence, ...] = ()
    if listed:
        shown = [_covered(beliefs, part.column, atom, backward) for part in parts]
        pairs = union(beliefs.table.pair_of[sightings] for sightings in shown)
        examples = _examples(beliefs, parts, shown, random)
    else:
        groundings, held = matches(premise, beliefs.view)
        ends = Atom(atom.column, atom.object, atom.subject) if backward else atom
        pairs = union(
            [groundings.pairs(ends)[held >= BELIEVED]] if set(variables(ends)) <= set(groundings.entities) else []
        )
    sample = np.sort(random.choice(pairs, min(MAX_PAIRS, len(pairs)), replace=False))
    return Question(
        id=id_,
        kind="implication",
        text=asked,
        premise=str(premise),
        conclusion=str(rule.conclusion),
        relation=None if atom.column.phrase else atom.column.name,
        reversed=backward,
        pairs=tuple(map(beliefs.entities.named, sample.tolist())),
        examples=examples,
        patterns=tuple(part.column.name for part in parts if part.column.phrase),
        coverage=len(pairs),
    )


def _is_list(beliefs: Beliefs, premise: Formula) -> bool:
    """Whether the premise is something that single sentences show: any of some phrases, or one label of the reader."""
    match premise:
        case Atom(column) if premise == Atom(column):
            return column.phrase or column.name in beliefs.table.claims
        case Or(parts):
            return all(isinstance(part, Atom) and part.column.phrase and _is_list(beliefs, part) for part in parts)
    return False


def _id(content: str) -> str:
    """It starts with a letter, so that no spreadsheet takes it for a number."""
    digest = blake2b(content.encode(errors="surrogatepass"), digest_size=6).hexdigest()
    return "abcdef"[int(digest[0], 16) % 6] + digest[1:]


def _asked(beliefs: Beliefs, premise: Formula, atom: Atom, listed: bool) -> str:
    declarations, parts = beliefs.reading.guidance.declarations, atoms(premise)
    conclusion, types = in_words(atom, declarations), types_in_words(atom, declarations)
    if not listed:
        return f"If {in_words(premise, declarations)}, does it follow that {conclusion}?"
    if not parts[0].column.phrase:
        return f'Does the reader\'s label "{parts[0].column.name}" mean that {conclusion}?'
    where = f", where {types}," if types else ""
    if len(parts) == 1:
        return f"Does {parts[0]}{where} mean that {conclusion}?"
    others = parts[1] if len(parts) == 2 else f"the {len(parts) - 1} similar phrases"
    return f"Do {parts[0]} and {others}{where} mean that {conclusion}?"


def _covered(beliefs: Beliefs, premise: Column, atom: Atom, backward: bool) -> Ints:
    """The sightings that an answer speaks of. They have the conclusion's types, or a label that is believed."""
    sightings = beliefs.view.sightings(premise)
    if not premise.phrase:
        chances = beliefs.reading.sentences[beliefs.relations.index(premise.name), sightings]
        return sightings[np.flatnonzero(chances >= BELIEVED)]
    return sightings[beliefs.reading.fits(atom.column.name)[beliefs.table.mirror(sightings) if backward else sightings]]


def _examples(
    beliefs: Beliefs, parts: list[Atom], shown: list[Ints], random: np.random.Generator
) -> tuple[Evidence, ...]:
    """Drawn at random, so that they are as often right as the implication is, and the first phrase's first.

    Of those drawn, a sentence is shown once, and a very long one only for want of others.
    """
    columns = {at: part.column for part, found in zip(parts, shown, strict=True) for at in found.tolist()}
    leading = random.choice(shown[0], min(EXAMPLES, len(shown[0])), replace=False).tolist()
    drawn = random.choice(list(columns), min(3 * EXAMPLES, len(columns)), replace=False).tolist()
    texts = {at: beliefs.table.observation(at)[0].mention.text for at in leading + drawn}
    leading, drawn = (sorted(some, key=lambda at: len(texts[at]) > LONG) for some in (leading, drawn))
    chosen: dict[str, int] = {}
    for at in leading[:1] + drawn:
        chosen.setdefault(texts[at], at)
    return tuple(_example(beliefs, at, columns[at]) for at in list(chosen.values())[:EXAMPLES])


def _example(beliefs: Beliefs, sighting: int, column: Column | None = None) -> Evidence:
    seen, backward = beliefs.table.observation(sighting)
    return seen.evidence(backward, beliefs.view.rationale(column, sighting) if column else ())
