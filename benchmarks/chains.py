"""Whether the top chain starts from the evidence that matters, on Re-DocRED pairs with several patterns.

python -m benchmarks.chains [--split dev] [--documents 500] [--model none] [--keep FOLDER]

With `--model none` no reader is used, and the model learns from the labels of as many other dev articles instead.
"""

import argparse
import json
import os
import random
import shutil
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from relwhy.beliefs import Table
from relwhy.project import Project
from relwhy.text.phrases import phrase_key, swap

DATA = Path(os.environ["RELWHY_DATA"]) / "redocred"
MARGIN = 1e-4  # A smaller difference is a tie, and a tie is a miss.


def build(folder, split, documents, model):
    def articles(name, split, chosen):
        (folder / name).write_text(json.dumps(json.loads((DATA / f"{split}_revised.json").read_text())[chosen]))
        return folder / name

    project = Project(folder / "project", create=True)
    if not project.learned:
        shutil.copy(DATA / "relation-names.json", folder)
        project.add(articles("read.json", split, slice(-documents, None)), model=model, ignore_labels=True)
        if model == "none":
            project.add(articles("labelled.json", "dev", slice(documents)))
        project.learn()
    return project


def sentence(seen):
    return seen.document, seen.start


def patterns_by_pair(observations):
    """For each unordered pair, the sentences that show each of its patterns."""
    pairs = defaultdict(lambda: defaultdict(set))
    for seen in observations:
        head, tail = seen.mention.head.identity, seen.mention.tail.identity
        for pattern in seen.patterns if seen.stance == "asserted" else ():
            pairs[frozenset((head, tail))][phrase_key(pattern if head < tail else swap(pattern))].add(sentence(seen))
    return pairs


def beliefs_without(state, removed):
    """The same model's beliefs when some sentences are taken away from some pairs."""
    kept = [
        seen
        for seen in state.corpus.observations
        if sentence(seen) not in removed.get(frozenset((seen.mention.head.identity, seen.mention.tail.identity)), ())
    ]
    return state.beliefs.extended(Table(kept, state.corpus.known))


def measure(project):
    state, rng = project._states.now(), random.Random(0)
    patterns = patterns_by_pair(state.corpus.observations)
    facts = list(project.facts(status="stated").triples())
    rng.shuffle(facts)
    by_pair = {frozenset((fact.subject, fact.object)): fact for fact in facts}
    top, other, counts = {}, {}, Counter()
    for pair, fact in by_pair.items():
        if not any(first.isdisjoint(second) for first in patterns[pair].values() for second in patterns[pair].values()):
            continue
        chains = project.why(fact.relation, fact.subject, fact.object).chains
        start = {(evidence.document, evidence.start) for evidence in chains[0].evidence} if chains else set()
        rivals = [sentences for sentences in patterns[pair].values() if sentences.isdisjoint(start)]
        if not chains:
            counts["have no chain"] += 1
        elif not rivals:
            counts["start from every pattern's sentences"] += 1
        else:
            top[pair], other[pair] = start, rng.choice(rivals)
            counts["have a top chain of more than one step"] += len(chains[0].steps) > 1
            counts["start from the reader's label"] += chains[0].steps[0].source == "reader"
    ablated = beliefs_without(state, top), beliefs_without(state, other)
    for fact in map(by_pair.get, top):
        without_top, without_other = (each.belief(fact.relation, fact.subject, fact.object) for each in ablated)
        counts["won"] += without_top < without_other - MARGIN
        counts["tied"] += abs(without_top - without_other) <= MARGIN
    won, unexplained = counts.pop("won", 0), counts["have no chain"]
    print(f"The top chain's evidence matters more for {won} of {len(top)} facts: {won / max(len(top), 1):.1%}")
    print(f"With the facts that have no chain as misses: {won / max(len(top) + unexplained, 1):.1%}")
    print("; ".join(f"{count} {what}" for what, count in counts.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--documents", type=int, default=500)
    parser.add_argument("--model", default="wiki")
    parser.add_argument("--keep", type=Path, help="Keep the project here, or use the one that is here.")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        measure(build(options.keep or Path(scratch), options.split, options.documents, options.model))
