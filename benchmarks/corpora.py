"""Public data as a project sees it with `--ignore-labels --model none`, and the labels kept aside as the key."""

import json
import os
import random
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import gettempdir

import numpy as np

from benchmarks.graphs import average_precision
from relwhy.beliefs import Table
from relwhy.beliefs.corpus import Corpus
from relwhy.beliefs.guidance import Guidance
from relwhy.beliefs.reading import read_table
from relwhy.extraction.observer import Observer
from relwhy.formats import read_documents, read_mentions
from relwhy.logic import Column, Declaration, RuleSet

DATA = Path(os.environ["RELWHY_DATA"])
VECTORS = Path(os.environ.get("RELWHY_VECTORS", Path(gettempdir(), "relwhy-benchmark-vectors.sqlite")))
FIGURES = Path(__file__).parents[1] / "docs/figures"
NAMES = json.loads((DATA / "fewrel/pid2name.json").read_text())
DESCRIPTIONS = dict(NAMES.values())


def unlabelled(observations):
    return [replace(seen, known=None) for seen in observations]


def key_of(observations):
    """The (subject, object) pairs of each relation."""
    key = defaultdict(set)
    for fact in (seen.triple(claim) for seen in observations for claim in seen.known):
        key[fact.relation].add((fact.subject, fact.object))
    return key


@dataclass
class Task:
    """A pool to learn from, and test sentences that come later as new documents. Both are labelled observations."""

    pool: list
    test: list
    declarations: RuleSet
    _corpus: Corpus | None = None

    @cached_property
    def key(self):
        return key_of(self.pool)

    @cached_property
    def table(self):
        return Table(unlabelled(self.pool))

    @cached_property
    def _test(self):
        """A given mention is scored in its own order, and a document's pair in both."""
        table = Table(unlabelled(self.test))
        given = not self.test[0].mention.entities
        rows = np.unique(table.pair_of[: len(table)]) if given else table.rows
        key = {name: {table.entities.pair(*pair) for pair in pairs} for name, pairs in key_of(self.test).items()}
        return table, rows, key

    def tested(self, beliefs):
        """For each relation, the confidence in each test pair, and the right pairs.

        This is `beliefs.extended`, except that the test sentences' features are worked out only once.
        """
        (table, rows, key), reading = self._test, beliefs.reading
        if self._corpus is None or not np.array_equal(self._corpus.space.axes, reading.corpus.space.axes):
            self._corpus = Corpus(table, VECTORS, reading.corpus.space)
        guidance = Guidance(table, reading.guidance.stated, reading.guidance.verdicts)
        scores = read_table(self._corpus, guidance, reading.model, reading.derived, False).scores
        for name in (declaration.name for declaration in self.declarations.declarations):
            if name in key:
                yield dict(zip(rows.tolist(), scores.holds(Column(name), rows).tolist(), strict=True)), key[name]

    def score(self, beliefs):
        return float(np.mean([average_precision(*relation) for relation in self.tested(beliefs)]))


def observed(items):
    return [seen for observations in Observer(None).observe(list(items)) for seen in observations]


def of_mentions(mentions, seed):
    """Five sevenths of each relation's sentences are the pool."""
    by_relation = defaultdict(list)
    for seen in observed(mentions):
        by_relation[seen.mention.label].append(seen)
    pool, test, shuffler = [], [], random.Random(seed)
    for sentences in by_relation.values():
        shuffler.shuffle(sentences)
        pool += sentences[: len(sentences) * 5 // 7]
        test += sentences[len(sentences) * 5 // 7 :]
    shuffler.shuffle(pool)
    declarations = tuple(Declaration(name, description=DESCRIPTIONS[name]) for name in sorted(by_relation))
    return Task(pool, test, RuleSet((), declarations))


def fewrel(seed):
    mentions = read_mentions(DATA / "fewrel/val_wiki.json")
    return of_mentions((replace(mention, label=NAMES[mention.label][0]) for mention in mentions), seed)


def wiki80(seed):
    """For choosing settings: each of the seeds 0 to 3 has a quarter of the relations that are not FewRel's."""
    held_out = {NAMES[name][0] for name in json.loads((DATA / "fewrel/val_wiki.json").read_text())}
    mentions = [mention for mention in read_mentions(DATA / "wiki80/dev.txt") if mention.label not in held_out]
    relations = sorted({mention.label for mention in mentions})[seed % 4 :: 4]
    return of_mentions((mention for mention in mentions if mention.label in relations), seed)


def redocred(seed, split="test"):
    """The 16 relations that are commonest in dev, each declared with its commonest types there."""
    types = defaultdict(Counter)
    for seen in observed(read_documents([DATA / "redocred/dev_revised.json"])):
        for claim in seen.known:
            types[claim.relation][(seen.mention.head.type, seen.mention.tail.type)[:: -1 if claim.reversed else 1]] += 1
    names = sorted(types, key=lambda name: -types[name].total())[:16]
    declarations = tuple(Declaration(name, types[name].most_common(1)[0][0], DESCRIPTIONS.get(name)) for name in names)
    documents = list(read_documents([DATA / f"redocred/{split}_revised.json"]))
    random.Random(seed).shuffle(documents)
    return Task(observed(documents[:350]), observed(documents[350:]), RuleSet((), declarations))


TASKS = {"fewrel": fewrel, "redocred": redocred, "wiki80": wiki80, "redocred-dev": lambda seed: redocred(seed, "dev")}
