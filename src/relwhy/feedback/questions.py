"""Putting a fact or an implication to a person."""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np

from relwhy.beliefs import Beliefs, Question
from relwhy.beliefs.guidance import is_phrase
from relwhy.beliefs.table import pair_named
from relwhy.logic import BELIEVED, Atom, Column, Constant, Formula, Implies, Or, Rule, X, Y
from relwhy.logic.formulae import LETTER, atoms, variables
from relwhy.logic.grounding import matches
from relwhy.logic.pairs import Ints, union
from relwhy.records import Evidence

MAX_PAIRS = 200
EXAMPLES = 3


def fact_question(beliefs: Beliefs, relation: str, x: str, y: str) -> Question:
    """Both orders of a symmetric fact are one question."""
    if relation in beliefs.rules.symmetric:
        x, y = sorted((x, y))
    atom, table = Atom(Column(relation), Constant(x), Constant(y)), beliefs.table
    support = beliefs.support(relation, x, y)
    sightings = table.sightings(pair_named(table.entities, x, y))[0].tolist()
    sightings.sort(key=lambda sighting: -support.get(table.position(sighting), 0))
    examples = tuple(_example(beliefs, sighting) for sighting in sightings[:EXAMPLES])
    first = examples[0] if examples else None
    names = (first.subject.text, first.object.text) if first and first.subject and first.object else (x, y)
    text = f"Is it true that {_in_words(beliefs, Atom(atom.column, *map(Constant, names)))}?"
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
    listed = all(part == Atom(part.column) and part.column.phrase for part in parts) and (
        len(parts) == 1 or isinstance(premise, Or)
    )
    id_ = _id(f"{sorted(map(str, parts)) if listed else premise} => {rule.conclusion}")
    random = np.random.default_rng(int(id_, 16))
    asked = _asked(beliefs, premise, atom, listed)
    examples: tuple[Evidence, ...] = ()
    if listed:
        shown = [_fitting(beliefs, beliefs.reading.guidance.shown(part.column), atom, backward) for part in parts]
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


def _id(content: str) -> str:
    """It starts with a letter, so that no spreadsheet takes it for a number."""
    digest = blake2b(content.encode(errors="surrogatepass"), digest_size=6).hexdigest()
    return "abcdef"[int(digest[0], 16) % 6] + digest[1:]


def _asked(beliefs: Beliefs, premise: Formula, atom: Atom, listed: bool) -> str:
    parts, conclusion = atoms(premise), _in_words(beliefs, atom)
    declared = beliefs.reading.guidance.declarations.get(atom.column.name)
    typed = (
        sorted(zip((atom.subject.name, atom.object.name), declared.types, strict=True))
        if declared and declared.types
        else []
    )
    where = ", where " + " and ".join(f"{term} is {type_}" for term, type_ in typed) + "," if typed else ""
    if not listed:
        return f"If {premise}, does it follow that {conclusion}?"
    if len(parts) == 1:
        return f"Does {parts[0]}{where} mean that {conclusion}?"
    more = f"{len(parts) - 1} similar phrase{'s' * (len(parts) > 2)}"
    return f"Do {parts[0]} and the {more} listed{where} mean that {conclusion}?"


def _in_words(beliefs: Beliefs, atom: Atom) -> str:
    """The description with the terms put in, or else the relation's name and what its description adds."""
    declared = None if atom.column.phrase else beliefs.reading.guidance.declarations.get(atom.column.name)
    description = atom.column.name if atom.column.phrase else (declared and declared.description) or ""
    terms = {"X": atom.subject.name, "Y": atom.object.name}
    if is_phrase(description):
        said = LETTER.sub(lambda letter: terms.get(letter[0], letter[0]), description)
        return f'"{said}"' if atom.column.phrase else said
    said = f'{terms["X"]} has the relation "{atom.column.name}" to {terms["Y"]}'
    return f"{said} ({description})" if description else said


def _fitting(beliefs: Beliefs, sightings: Ints, atom: Atom, backward: bool) -> Ints:
    fits = beliefs.reading.fits(atom.column.name)
    return sightings[fits[beliefs.table.mirror(sightings) if backward else sightings]]


def _examples(
    beliefs: Beliefs, parts: list[Atom], shown: list[Ints], random: np.random.Generator
) -> tuple[Evidence, ...]:
    """Drawn at random, so that they are as often right as the implication is."""
    columns = {
        sighting: part.column for part, sightings in zip(parts, shown, strict=True) for sighting in sightings.tolist()
    }
    drawn = random.choice(list(columns), min(EXAMPLES, len(columns)), replace=False).tolist()
    return tuple(_example(beliefs, sighting, columns[sighting]) for sighting in drawn)


def _example(beliefs: Beliefs, sighting: int, column: Column | None = None) -> Evidence:
    backward, at = divmod(sighting, len(beliefs.table))
    return beliefs.table.seen[at].evidence(bool(backward), beliefs.view.rationale(column, sighting) if column else ())
