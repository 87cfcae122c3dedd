from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relwhy.records import Entity, Mention, Span
from relwhy.text.matcher import Matcher
from relwhy.text.patterns import patterns_of
from relwhy.text.phrases import phrase_key, swap
from relwhy.text.stance import stance_of


@pytest.mark.parametrize(
    ("sentence", "main"),
    [
        ("[Ada], the visionary founder of <Acme>, spoke.", "X, founder of Y"),
        ("<Ada> was also a founder of [Acme].", "Y, founder of X"),
        ("[Ada] (1815-1852), a countess, was born on 10 December in {London}, <England>.", "X born in Y"),
        ("Born in <London>, [Ada] liked numbers.", "X born in Y"),
        ("[Notes] is a 1990 film directed by {Bob} and starring <Ada>.", "X starring Y"),
        ("[Acme] was founded in {London} in 1990 by the chemist <Ada>.", "X founded by Y"),
        ("[Ada] is a professor of mathematics at <MIT>.", "X, professor at Y"),
        ("[Acme] CEO <Ada> spoke.", "X CEO Y"),
        ("[Ada] did not found <Acme>.", "X founded Y"),
        ("The interaction of [aspirin] and <warfarin> is known.", "interaction of X and Y"),
        ("[Ada] and <Bob> married in 1835.", "X and Y married"),
        ("{Acme} appointed [Ada] as <treasurer>.", "appointed X as Y"),
        ("[Ada] is <Byron>'s only daughter.", "X is Y's daughter"),
        ("[Ada] was an <English> mathematician.", "X is a Y mathematician"),
        ("[Ada] (<1815>-1852) liked numbers.", "X (Y - ...)"),
        ("[Ada] founded {Acme} in <1990>.", "X founded ... in Y"),
        ("[Ada] married {Bob}, son of <Carl>.", "X married ..., son of Y"),
        ("[Ада] основала <Акме>.", "X основала Y"),
        ("[马云]创立了<阿里巴巴>。", "X 创立了 Y"),
    ],
)
def test_the_main_pattern_reads_as_a_phrase(mention, sentence, main):
    assert patterns_of(mention(sentence))[0] == main


@pytest.mark.parametrize(
    ("sentence", "also"),
    [
        ("[Ada] is a cognitive scientist at <MIT>.", "X, cognitive scientist at Y"),
        ("[Notes] was written and directed by <Ada>.", "X written by Y"),
        ("[Bob] moved to {Ulm} with his wife <Ada>.", "X's wife Y"),
        ("[Notes] is an album by the rock band <Acme>.", "X ... band Y"),
    ],
)
def test_further_patterns_keep_what_the_main_one_drops(mention, sentence, also):
    assert also in patterns_of(mention(sentence))[1:]


@pytest.mark.parametrize(
    "sentence", ["[Ada] founded {Acme} and {Bob} founded <Beta>.", "{Ada}, daughter of [Byron], was born in <London>."]
)
def test_what_is_said_of_someone_else_is_no_pattern(mention, sentence):
    assert patterns_of(mention(sentence)) == ()


def test_a_rationale_is_a_pattern(mention):
    pair = mention("The [flood] did much damage because heavy rain came with the <storm>.")
    words = [Span(start := pair.text.index(word), start + len(word), word) for word in ("because", "came")]
    assert "X ... came with Y" in patterns_of(pair, [words[1:]])
    assert patterns_of(replace(pair, rationale=(words[0],)))[0] == "X ... because ... Y"


@pytest.mark.parametrize(
    ("sentence", "words", "pattern"),
    [
        ("[Ada] (born 1815) married <William>.", ["born", "married"], "X married Y"),
        ("[Ada] was born in {London} and studied in <Paris>.", ["born", "studied", "in"], "X studied in Y"),
        ("[Ada] was born on 10 December 1815 in <London>.", ["born", "on", "in"], "X born in Y"),
    ],
)
def test_a_readers_words_from_an_aside_stay_out_of_its_pattern(mention, sentence, words, pattern):
    pair = mention(sentence)
    spans = [Span(start := pair.text.rindex(f"{word} "), start + len(word), word) for word in words]
    assert patterns_of(pair, [spans]) == patterns_of(pair)
    assert patterns_of(pair)[0] == pattern


def test_spellings_of_one_phrase_share_a_key():
    assert phrase_key("X is the Founder of Y") == phrase_key("X, founders of the Y") != phrase_key("Y, founder of X")
    assert phrase_key("X buys Y") == phrase_key("X has bought Y") != phrase_key("X was bought by Y")


def test_swap_changes_only_the_variables():
    assert swap("X's XY-ray of Y") == "Y's XY-ray of X"


WORDS = (
    "the a , , and and of of in by to ( ) ; 's not who was is has founded born making son film Bob 1990 - 😀 é 了 X ..."
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join), min_size=3, max_size=3))
def test_every_pattern_as_a_phrase_matches_its_own_mention(parts):
    before, between, after = parts
    text = f"{before} Ada {between} Acme {after}"
    head, tail = (Entity(text.index(name), text.index(name) + len(name), name) for name in ("Ada", "Acme"))
    pair = Mention(text, head, tail)
    patterns = patterns_of(pair, [[Span(head.end, tail.start)]])
    for pattern in patterns:
        assert Matcher([pair], [patterns]).find(pattern)
    assert stance_of(pair) in ("asserted", "denied", "hedged")
