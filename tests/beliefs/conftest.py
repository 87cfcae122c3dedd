from itertools import count
from types import SimpleNamespace

import pytest

from relwhy.beliefs import Table, Verdict, learn
from relwhy.extraction.observer import Observer
from relwhy.feedback.questions import rule_question
from relwhy.logic import parse_rule, parse_rules
from relwhy.records import Entity, Mention

FIRST = ["Ada", "Ben", "Cora", "Dan", "Eve", "Finn", "Gwen", "Hugo", "Iris", "Jon"]
FIRST += ["Kate", "Liam", "Mona", "Ned", "Olga", "Paul", "Rosa", "Sam", "Tess", "Uma"]
LAST = ["Moss", "Reed", "Hale", "Frost", "Lane", "Cole", "Ward"]
TOWNS = ["Leeds", "Oslo", "Turin", "Graz", "Lyon", "Porto", "Ghent", "Bern", "Riga", "Cork", "Malmo"]


def say(phrase, x, y, types=("PER", "LOC"), **fields):
    """The observation of a phrase with two names put in."""
    text, ends = "", {}
    for word in phrase.split():
        name = {"X": x, "Y": y}.get(word, word)
        ends[word] = Entity(len(text), len(text) + len(name), name, types[word == "Y"])
        text += name + " "
    mention = Mention(text + ".", ends["X"], ends["Y"], entities=(ends["X"], ends["Y"]), **fields)
    return Observer(None).observe([mention])[0][0]


@pytest.fixture
def world(tmp_path_factory):
    """Makes sentences about new people, and fits to them."""
    numbers, cache = count(), tmp_path_factory.getbasetemp() / "vectors.sqlite"

    def pairs(size):
        drawn = (next(numbers) for _ in range(size))
        return [(f"{FIRST[n % len(FIRST)]} {LAST[n % len(LAST)]}", TOWNS[n % len(TOWNS)]) for n in drawn]

    def fit(observations, rules="", known=(), **options):
        return learn(Table(observations, known), parse_rules(rules), cache=cache, **options)

    def judge(beliefs, rule, belief):
        return Verdict(rule_question(beliefs, parse_rule(rule)), belief)

    def about(phrase, pairs):
        return [say(phrase, *pair) for pair in pairs]

    return SimpleNamespace(say=say, about=about, pairs=pairs, fit=fit, judge=judge, cache=cache)
