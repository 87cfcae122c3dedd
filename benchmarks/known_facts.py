"""Mean average precision as a growing share of the pool's facts is known, with and without rules.

python -m benchmarks.known_facts [--seeds 3]
"""

import argparse
import random

import matplotlib.pyplot as plt
import numpy as np

from benchmarks.corpora import FIGURES, TASKS, VECTORS
from relwhy.beliefs import Table, learn
from relwhy.logic import RuleSet, parse_rules
from relwhy.records import Triple

SHARES = (0, 0.01, 0.03, 0.1, 0.3, 1)
# Written from the relations' names and descriptions alone, as a user would before seeing any label.
RULES = """
"X ... bridge over Y" | "X crosses Y" | "X spans Y" => crosses(X, Y)
"X is a Y language film" | "Y film X" => `original language of film or TV show`(X, Y)
"X competed in ... Y division" | "Y champion X" => `competition class`(X, Y)
"X is part of Y" => `part of`(X, Y)
"X is a Y player" | "X is a Y team" | "X is a Y club" => sport(X, Y)
"X ... in the constellation Y" | "X ... in the constellation of Y" => constellation(X, Y)
"X plays as a Y" => `position played on team / speciality`(X, Y)
"X ... on the shore of Y" | "X is an island in Y" => `located in or next to body of water`(X, Y)
"X is an operatic Y" => `voice type`(X, Y)
"X is the sequel to Y" | "X, successor to Y" => follows(X, Y)
"X married Y" | "X's wife Y" | "X's husband Y" | "X, wife of Y" => spouse(X, Y)
"X was promoted to Y" | "X ... rank of Y" => `military rank`(X, Y)
"X's mother Y" | "Y, mother of X" => mother(X, Y)
"X is a member of Y" => `member of`(X, Y)
"X's son Y" | "X's daughter Y" | "X, father of Y" => child(X, Y)
"X ... about Y" => `main subject`(X, Y)
"""


def scores(task, seed):
    facts = sorted((name, *pair) for name, pairs in task.key.items() for pair in pairs)
    random.Random(seed).shuffle(facts)
    ruled = RuleSet(parse_rules(RULES).rules, task.declarations.declarations)
    for share in SHARES:
        table = Table(task.table.seen, [Triple(*fact) for fact in facts[: round(share * len(facts))]])
        beliefs = learn(table, task.declarations, cache=VECTORS)
        yield task.score(beliefs), task.score(beliefs.updated((), ruled))


def main(seeds):
    means = np.mean([list(scores(TASKS["fewrel"](seed), seed)) for seed in range(seeds)], axis=0)
    for share, (without, with_rules) in zip(SHARES, means, strict=True):
        print(f"{share:4.0%} known: {without:.3f} without rules, {with_rules:.3f} with ({with_rules - without:+.3f})")
    figure, axes = plt.subplots(figsize=(6, 3.8), layout="constrained")
    labels = [f"{share:.0%}" for share in SHARES]
    axes.plot(labels, means[:, 1], marker="o", label="with rules")
    axes.plot(labels, means[:, 0], marker="s", linestyle="--", label="without rules")
    axes.set(xlabel="Share of the pool's facts that is known", ylabel="Mean average precision on held-out sentences")
    axes.grid(alpha=0.3)
    axes.legend()
    FIGURES.mkdir(exist_ok=True)
    figure.savefig(FIGURES / "known-facts.png", dpi=110)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    main(parser.parse_args().seeds)
