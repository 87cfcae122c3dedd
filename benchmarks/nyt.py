"""Weighted MAP on the test side of Riedel et al. 2013, from 36 rules and no labelled fact.

python -m benchmarks.nyt
"""

import re
from collections import defaultdict

import numpy as np

from benchmarks.corpora import DATA, VECTORS, observed, unlabelled
from relwhy.beliefs import Table, learn
from relwhy.beliefs.corpus import Corpus
from relwhy.beliefs.factorisation import factorise
from relwhy.beliefs.guidance import Guidance
from relwhy.beliefs.reading import literal_reading, shown_only
from relwhy.formats import read_inputs
from relwhy.logic import Column, RuleSet, parse_rules

FOLDER = DATA / "nyt2013"
STEM = "nyt-freebase.test.subsample-10000"
DEPTH = 1000
DECLARATIONS = """
relation `/book/author/works_written`(PER, WORK) "X wrote the book Y"
relation `/business/company/founders`(ORG, PER) "X was founded by Y"
relation `/business/person/company`(PER, ORG) "X works for Y"
relation `/film/film/directed_by`(WORK, PER) "X was directed by Y"
relation `/film/film/produced_by`(WORK, PER) "X was produced by Y"
relation `/location/location/containedby`(LOC, LOC) "X is located in Y"
relation `/location/neighborhood/neighborhood_of`(LOC, LOC) "X is a neighborhood of Y"
relation `/organization/parent/child`(ORG, ORG) "X is the parent company of Y"
relation `/people/deceased_person/place_of_death`(PER, LOC) "X died in Y"
relation `/people/person/nationality`(PER, LOC) "X is a citizen of Y"
relation `/people/person/parents`(PER, PER) "X is the child of Y"
relation `/people/person/place_of_birth`(PER, LOC) "X was born in Y"
"""


def weighted_map(model, pairs, right):
    """Ties go in a fixed random order, and a pair with no belief at all is not retrieved."""
    packed = np.array([model.entities.pair(*pair) for pair in pairs])
    total = 0.0
    for relation, facts in right.items():
        scores = model.holds(Column(relation), packed)
        ranked = [at for at in np.argsort(-scores, kind="stable")[:DEPTH] if scores[at] > 0]
        hits = np.array([pairs[at] in facts for at in ranked], bool)
        total += (np.cumsum(hits) / np.arange(1, len(hits) + 1))[hits].sum()
    return total / sum(map(len, right.values()))


def baselines(table, rules):
    literal = literal_reading(Corpus(table, None), Guidance(table, rules))
    shown = shown_only(literal)
    yield "Rules alone", literal.scores
    yield "Factorisation alone", (alone := factorise(shown))
    yield "Inference before factorisation", factorise(literal.scores)
    alone.values = np.maximum(alone.values, literal.scores.values)
    yield "Inference after factorisation", alone
    yield "Joint factorisation", learn(table, rules, model="factorisation").view


def main():
    formulae = re.findall(r"(path#\S+) => REL\$(\S+)", (FOLDER / "formulae.txt").read_text())
    rules = parse_rules(DECLARATIONS + "".join(f"`{path}`(X, Y) => `{name}`(X, Y)\n" for path, name in formulae))
    judged = list(read_inputs([FOLDER / f"{STEM}-LABELED.tuples.txt"]))
    table = Table(unlabelled(observed([*read_inputs([FOLDER / f"{STEM}.tuples.txt"]), *judged])))
    pairs = sorted({(pair.subject, pair.object) for pair in judged})
    pairs = [pairs[at] for at in np.random.default_rng(0).permutation(len(pairs))]

    right, ranked = defaultdict(set), set(pairs)
    for line in (FOLDER / "naacl2013.gold.tsv").read_text().splitlines():
        mark, name, *pair = line.replace("REL$", "").split("\t")
        if mark == "1" and tuple(pair) in ranked and any(name == concluded for _, concluded in formulae):
            right[name].add(tuple(pair))
    print(f"{len(rules.rules)} rules, {len(pairs):,} pairs, {sum(map(len, right.values()))} right facts")

    beliefs = learn(table, rules, cache=VECTORS)
    print(f"{weighted_map(beliefs.view, pairs, right):.3f}  Default model")
    declared = beliefs.updated((), RuleSet((), rules.declarations))
    print(f"{weighted_map(declared.view, pairs, right):.3f}  Default model, declarations only")
    for name, model in baselines(table, RuleSet(rules.rules)):
        print(f"{weighted_map(model, pairs, right):.3f}  {name}")


if __name__ == "__main__":
    main()
