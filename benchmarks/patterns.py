"""How often patterns recur, how much they tell, and how fast phrases are matched.

python -m benchmarks.patterns [--mentions 100000]
"""

import argparse
import json
import os
import time
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from relwhy.formats import read_mentions
from relwhy.text.lexicon import KINDS
from relwhy.text.matcher import Matcher
from relwhy.text.pairs import read_pairs
from relwhy.text.patterns import patterns_of
from relwhy.text.phrases import phrase_key
from relwhy.text.stems import stem
from relwhy.text.words import split_words

DATA = Path(os.environ["RELWHY_DATA"])
FUNCTION_WORDS = {"X", "Y"} | {form for word, kind in KINDS.items() if kind != "w" for form in (word, stem(word))}


def wiki80_less_fewrel():
    names = json.loads((DATA / "fewrel/pid2name.json").read_text())
    held_out = {names[relation][0] for relation in json.loads((DATA / "fewrel/val_wiki.json").read_text())}
    return [mention for mention in read_mentions(DATA / "wiki80/dev.txt") if mention.label not in held_out]


def last_two_words(mention):
    first, second = sorted((mention.head, mention.tail), key=lambda entity: entity.start)
    words = [word.text.lower() for word in split_words(mention.text[first.end : second.start])]
    return {" ".join(["X" if first is mention.head else "Y", *words[-2:]])}


def our_patterns(mention):
    return set(map(phrase_key, patterns_of(mention)))


def has_content(pattern):
    return any(word.isalpha() and word not in FUNCTION_WORDS for word in pattern.split())


def measure(mentions, patterns_for):
    """The shares with a pattern seen three times, with one that has a content word, and labelled right by the others.

    A mention gets the label that its most telling pattern has among the other mentions.
    """
    patterns = [patterns_for(mention) for mention in mentions]
    seen, labels = Counter(), defaultdict(Counter)
    for mention, own in zip(mentions, patterns, strict=True):
        seen.update(own)
        for pattern in own:
            labels[pattern].update(mention.labels)
    covered = worded = right = 0
    for mention, own in zip(mentions, patterns, strict=True):
        covered += any(seen[pattern] >= 3 for pattern in own)
        worded += any(seen[pattern] >= 3 and has_content(pattern) for pattern in own)
        votes = [
            ((count - (label in mention.labels)) / (seen[pattern] + 1), label)
            for pattern in own
            for label, count in labels[pattern].items()
        ]
        share, label = max(votes, default=(0, None))
        right += share > 0 and label in mention.labels
    return covered / len(mentions), worded / len(mentions), right / len(mentions)


def time_matching(mentions, count):
    """Numbered copies stand in for a larger corpus. The phrases are the 100 commonest patterns with a long word."""
    common = Counter(pattern for mention in mentions for pattern in patterns_of(mention)[:1])
    phrases = [phrase for phrase, _ in common.most_common() if max(map(len, phrase.split())) > 4][:100]
    copies = [replace(mention, text=f"{mention.text} {n}") for n, mention in enumerate(islice(cycle(mentions), count))]
    start = time.process_time()
    patterns = [patterns_of(mention) for mention in copies]
    middle = time.process_time()
    matcher = Matcher(copies, patterns)
    matches = sum(len(matcher.find(phrase)) for phrase in phrases)
    print(f"{count:,} mentions, each in a sentence of its own: patterns in {middle - start:.1f} s of CPU")
    print(f"{len(phrases)} phrases: {matches:,} matches in {time.process_time() - middle:.1f} s of CPU, index included")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mentions", type=int, default=100_000, help="how many to match phrases against")
    count = parser.parse_args().mentions
    corpora = {
        "wiki80 less FewRel's relations": wiki80_less_fewrel(),
        "Re-DocRED dev, related pairs": [m for m in read_pairs(DATA / "redocred/dev_revised.json") if m.labels],
        "FewRel": list(read_mentions(DATA / "fewrel/val_wiki.json")),
    }
    for name, mentions in corpora.items():
        for method, patterns_for in (("last two words", last_two_words), ("relwhy", our_patterns)):
            covered, worded, right = measure(mentions, patterns_for)
            print(f"{name}, {method}: {covered:.1%} covered, {worded:.1%} with content, {right:.1%} labelled right")
    if count:
        time_matching(corpora["wiki80 less FewRel's relations"], count)


if __name__ == "__main__":
    main()
