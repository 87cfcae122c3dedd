"""Rules on knowledge graphs without text: Countries S1 to S3, and Family with every uncle removed.

python -m benchmarks.graphs [--split valid]
"""

import argparse
import os
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from relwhy.project import Project

DATA = Path(os.environ["RELWHY_DATA"])
REGIONS = ("africa", "americas", "asia", "europe", "oceania")

GEOGRAPHY = """
locatedin(X, Y) & locatedin(Y, Z) => locatedin(X, Z)
0.8: neighbor(X, Y) & locatedin(Y, Z) => locatedin(X, Z)
"""
KINSHIP = """
brother(X, Y) & (father(Y, Z) | mother(Y, Z) | son(Z, Y) | daughter(Z, Y)) => uncle(X, Z)
(nephew(Y, X) | niece(Y, X)) & (brother(X, Z) | father(X, Z) | husband(X, Z) | son(X, Z)) => uncle(X, Y)
0.8: husband(X, Y) & aunt(Y, Z) => uncle(X, Z)
0.8: husband(X, Y) & mother(Y, Z) => father(X, Z)
"""
ONE_FATHER = "father(X, Y) & X != Z => !father(Z, Y)\n"


def triples(*paths):
    return {tuple(line.split()) for path in paths for line in path.read_text().splitlines()}


def learn(known, rules, relations, beliefs):
    """The confidence of each (subject, relation, object) that a project scores."""
    with TemporaryDirectory() as folder:
        facts = Path(folder, "facts.tsv")
        facts.write_text("".join("\t".join(row) + "\n" for row in [("subject", "relation", "object"), *sorted(known)]))
        project = Project(Path(folder, "project"), create=True)
        project.add(facts, model="none")
        declarations = "".join(f"relation {relation}\n" for relation in relations)
        project.save_rules(declarations + rules, project.rules_file().version)
        project.learn(beliefs)
        scored = (fact for relation in relations for fact in project.facts(relation, minimum=0).triples())
        return {(fact.subject, fact.relation, fact.object): fact.confidence for fact in scored}


def average_precision(scores, right):
    """The area under the precision-recall curve. Equal scores are one threshold, so order cannot break a tie."""
    ranked = np.sort(list(scores.values()))
    hits = np.sort([score for fact, score in scores.items() if fact in right])
    precision = (len(hits) - np.searchsorted(hits, hits)) / (len(ranked) - np.searchsorted(ranked, hits))
    return precision.sum() / len(right)


def countries(split, beliefs):
    for task in ("S1", "S2", "S3"):
        folder = DATA / f"countries/countries_{task}"
        right, areas = triples(folder / f"{split}.txt"), []
        asked = [(country, "locatedin", region) for country, _, _ in right for region in REGIONS]
        for rules in ("", GEOGRAPHY):
            scores = learn(triples(folder / "train.txt"), rules, ["locatedin"], beliefs)
            areas.append(average_precision({fact: scores.get(fact, 0) for fact in asked}, right))
        print(f"Countries {task}: area {areas[0]:.3f} without rules, {areas[1]:.3f} with them")


def family(split, beliefs):
    known = triples(DATA / "family/facts.txt", DATA / "family/train.txt")
    held_out = triples(DATA / f"family/{split}.txt")
    everything = known | triples(DATA / "family/valid.txt") | held_out
    uncles = {fact for fact in everything if fact[1] == "uncle"}
    known -= uncles
    for name, rules in [("no rules", ""), ("rules", KINSHIP), ("rules and at-most-one", KINSHIP + ONE_FATHER)]:
        scores = learn(known, rules, ["uncle", "father"], beliefs)
        restored = average_precision({fact: score for fact, score in scores.items() if fact[1] == "uncle"}, uncles)
        fathers = {fact for fact, score in scores.items() if fact[1] == "father" and score >= 0.5}
        violations = sum(count > 1 for count in Counter(child for _, _, child in fathers).values())
        wanted = {fact for fact in held_out - known if fact[1] == "father"}
        print(
            f"Family, {name}: average precision {restored:.3f} on {len(uncles):,} uncles; "
            f"{violations} children with several fathers among {len(fathers):,} believed; "
            f"{len(wanted & fathers)} of {len(wanted)} held-out fathers believed"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["valid", "test"], default="test")
    parser.add_argument("--beliefs", choices=["default", "factorisation"], default="default")
    options = parser.parse_args()
    countries(options.split, options.beliefs)
    family(options.split, options.beliefs)
