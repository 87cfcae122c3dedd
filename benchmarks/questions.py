"""Mean average precision against answers from a simulated annotator, for each way to choose questions.

python -m benchmarks.questions [--data fewrel|redocred|wiki80|redocred-dev] [--seeds 3] [--only curves|crowd|round]
"""

import argparse
import random
from collections import defaultdict
from itertools import islice

import matplotlib.pyplot as plt
import numpy as np

from benchmarks.annotator import crowd, rounds
from benchmarks.corpora import FIGURES, TASKS, VECTORS
from relwhy.beliefs import Table, learn
from relwhy.feedback.choosing import STRATEGIES
from relwhy.records import Triple

ROUND = 10
ANSWERS = (10, 30, 50, 100, 150)
FACT_ANSWERS = (*ANSWERS, 300, 450, 600, 750)


def curve(task, start, strategy, seed, marks, **options):
    """The score at each mark, and the last beliefs."""
    scores = {0: task.score(start)}
    fits = islice(rounds(start, task.key, strategy, ROUND, random.Random(seed), **options), marks[-1] // ROUND)
    for done, beliefs in enumerate(fits, 1):
        if done * ROUND in marks:
            scores[done * ROUND] = task.score(beliefs)
    return scores, beliefs


def one_round(task, seed):
    """As in the talk: a model trained on known facts, here a fiftieth of them, and one round of 150 questions."""
    facts = sorted((name, *pair) for name, pairs in task.key.items() for pair in pairs)
    declared = {declaration.name for declaration in task.declarations.declarations}
    known = [Triple(*fact) for fact in random.Random(seed).sample(facts, len(facts) // 50) if fact[0] in declared]
    start = learn(Table(task.table.seen, known), task.declarations, cache=VECTORS)
    for strategy in ("default", "talk", "random", "facts"):
        beliefs = next(rounds(start, task.key, strategy, 150, random.Random(seed)))
        yield f"one round, {strategy}", {0: task.score(start), 150: task.score(beliefs)}


def calibration(tested):
    """How often test facts are right, by their confidence."""
    cells = [(score, pair in right) for scores, right in tested for pair, score in scores.items() if score >= 0.1]
    confidences, right = np.array(cells).T
    bins, error = np.digitize(confidences, [0.3, 0.5, 0.7, 0.9]), 0.0
    for chosen in (bins == number for number in np.unique(bins)):
        print(f"  confidence {confidences[chosen].mean():.2f}: {right[chosen].mean():.2f} right of {chosen.sum():,}")
        error += chosen.mean() * abs(confidences[chosen].mean() - right[chosen].mean())
    print(f"  expected calibration error {error:.3f}")


def plot(means, data):
    figure, axes = plt.subplots(figsize=(7, 4.2), layout="constrained")
    for (name, scores), marker in zip(((s, means[s]) for s in STRATEGIES if s in means), "osD^vPx", strict=False):
        axes.plot(list(scores), list(scores.values()), marker=marker, markersize=4, label=name)
    axes.set(xlabel="Answers from a simulated annotator", ylabel="Mean average precision on held-out sentences")
    axes.grid(alpha=0.3)
    axes.legend(title="Strategy")
    FIGURES.mkdir(exist_ok=True)
    figure.savefig(FIGURES / f"questions-{data}.png", dpi=110)


def main(data, seeds, only, strategies, most):
    runs, tested = defaultdict(list), []
    for seed in range(seeds):
        task = TASKS[data](seed)
        start = learn(task.table, task.declarations, cache=VECTORS)
        for strategy in strategies if "curves" in only else ():
            marks = [mark for mark in (FACT_ANSWERS if strategy == "facts" else ANSWERS) if mark <= most]
            scores, beliefs = curve(task, start, strategy, seed, marks)
            runs[strategy].append(scores)
            tested += task.tested(beliefs) if strategy == "default" else []
        if "crowd" in only:
            runs["default, five noisy"].append(curve(task, start, "default", seed, ANSWERS, annotators=crowd)[0])
        for name, scores in one_round(task, seed) if "round" in only else ():
            runs[name].append(scores)
    means = {name: {mark: np.mean([run[mark] for run in done]) for mark in done[0]} for name, done in runs.items()}
    for name, scores in means.items():
        each = " ".join(f"{run[150]:.3f}" for run in runs[name])
        print(f"{name:22}", *(f"{mark}: {score:.3f} " for mark, score in scores.items()), f"(at 150, by seed: {each})")
    if tested:
        print("Calibration after 150 answers, default strategy:")
        calibration(tested)
    if "curves" in only and len(strategies) > 2 and data in ("fewrel", "redocred"):
        plot(means, data)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", choices=TASKS, default="fewrel")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=["curves", "crowd", "round"], default=["curves", "crowd", "round"])
    parser.add_argument("--strategies", nargs="+", choices=STRATEGIES, default=list(STRATEGIES))
    parser.add_argument("--most", type=int, default=750, help="the most answers on facts")
    main(**vars(parser.parse_args()))
