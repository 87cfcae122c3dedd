import pytest

from relwhy.errors import InputError
from relwhy.records import Span
from relwhy.text.matcher import Match, Matcher

SAID = {
    "X was born in Y": [
        "[Ada] was born in <London>.",
        "[Ada] WAS BORN IN <London>.",
        "[Ada], a mathematician, was born in <London>.",
        "[Ada] (1815-1852) was born in <London>.",
        "[Ada], who never learnt to swim, was born in <London>.",
        "[Ada], the daughter of {Byron}, was born in <London>.",
        "[Ada], who was born in <London>, liked numbers.",
        "[Ada], born in <London>, liked numbers.",
        "[Ada] and {Bob} were born in <London>.",
        "{Bob}, [Ada] and Carl Jones were all born in <London>.",
        "[Ada] was born on 10 December 1815 in <London>.",
        "[Ada] was born in {London}, <England>.",
        "[Ada] was born in the small town of <Ulm>.",
        "[Ada] is an English mathematician who was born in <London>.",
        "Born in <London>, [Ada] liked numbers.",
        "[Ada] was\nborn  in <London>.",
        "**[Ada]** was *born* in <London>.",
    ],
    "X founded Y": [
        "[Ada] founds <Acme>.",
        "[Ada] has also founded the <Acme>.",
        "[Ada] co-founded <Acme>.",
        "[Ada] founded {Beta}, {Gamma} and <Acme>.",
        "[Ada] founded a bank, <Acme>.",
        "[Ada] founded the software company <Acme> in 1990.",
        "[Ada] left school and founded <Acme>.",
        "[Ada] founded and ran <Acme>.",
        "[Ada] of {Beta} founded <Acme>.",
        "[Ada] went on to found <Acme>.",
        "<Acme>, which [Ada] founded in 1990, is large.",
        "{Bob} founded {Beta} and [Ada] founded <Acme>.",
        "In 1990, [Ada] and {Bob} founded <Acme>.",
    ],
    "X is the founder of Y": [
        "[Ada], founder of <Acme>, spoke.",
        "[Ada] and {Bob} are the founders of <Acme>.",
        "[Ada] was the founder and CEO of <Acme>.",
        "[Ada] is a chemist and the visionary founder of <Acme>.",
        "[Ada] is one of the founders of <Acme>.",
    ],
    "X, founder of Y": ["[Ada] is the founder of <Acme>.", "The founder of <Acme> is [Ada]."],
    "X is vice president of Y": ["[Ada], Vice-President of <Acme>, spoke."],
    "X acquired Y": ["[Acme] Acquires <Beta>", "[Acme] said on Monday that it has acquired <Beta>."],
    "the son of X was born in Y": ["The son of [Ada] was born in <London>."],
    "X wrote Y": ["[Ada] writes <Notes>.", "[Ada] has written <Notes>."],
    "X's wife Y": ["[Bob]’s wife, <Ada>, spoke.", "[Bob] and his wife <Ada> spoke."],
    "X is a Y": ["[Ada] is a <chemist>.", "[Ada] was an English <chemist>."],
    "interaction of X and Y": [
        "Interactions of [aspirin] and <warfarin> are common.",
        "The interaction of oral [aspirin], {heparin} and <warfarin> is known.",
    ],
    "X inhibits ... of Y": ["[Aspirin] strongly inhibited the hepatic uptake of <warfarin>."],
    "X inhibits Y": ["[Aspirin] inhibits {COX-1} and <COX-2>.", "[Aspirin] and {heparin} inhibit <thrombin>."],
    "X causes Y": ["[Mold] can cause fever, nausea and <headaches>.", "A dose of [mold] causes <fever>."],
    "X interacts with Y": ["[Aspirin] interacts with {heparin} or <warfarin>."],
    "X and Y married": ["[Ada] and <Bob> were married in 1835."],
    "X owns the café Y": ["[Ada] owns the cafe\u0301 <Mocha>."],
    "X основал Y": ["[Ада] основала <Акме>."],
    "X创立了Y": ["[马云]创立了<阿里巴巴>。"],
}
NOT_SAID = {
    "X was born in Y": [
        "[Ada]'s father was born in <London>.",
        "The son of [Ada] was born in <London>.",
        "{Ada}, who joined [Acme] in 1990, was born in <London>.",
        "{Ada} (wife of [Bob]) was born in <London>.",
        "[Ada] met {Bob}, who was born in <London>.",
        "{Ada}, the daughter of [Byron], was born in <London>.",
        "[Ada] is the daughter of {Byron}, who was born in <London>.",
        "[Ada] was born in {Ulm} and died in <London>.",
        "[Ada] was born in {Ulm} and {Bob} was born in <London>.",
    ],
    "X founded Y": [
        "[Ada] founded {Acme} and {Bob} founded <Beta>.",
        "[Ada] founded {Acme} and <Bob> founded {Beta}.",
        "{Ada} founded [Acme] and {Bob} founded <Beta>.",
        "[Ada] founded {Acme}, and <Bob>, a chemist, founded {Beta}.",
        "[Acme] was founded by <Ada>.",
        "[Ada] found <Acme>.",
        "[Ada] founded {Acme} in <London>.",
        "[Ada] founded {Acme} (<1990>).",
        "In [London], {Ada} founded <Acme>.",
        "After [Acme] was founded, <Bob> left.",
    ],
    "X married Y": ["[Ada] married <Bob>'s son."],
    "X produced Y": ["[Acme] producer <Bob> spoke."],
    "X inhibits Y": [
        "[Aspirin] inhibits the uptake of <warfarin>.",
        "[Aspirin] inhibits {COX} and <heparin> binds {AT}.",
    ],
    "X strongly inhibits Y": ["[Aspirin] inhibits <COX>."],
    "X is the president of Y": ["[Ada] is the vice president of <Acme>."],
    "X, father of Y": ["[Bob], father-in-law of <Ada>, spoke."],
    "X did not found Y": ["[Ada] founded <Acme>."],
    "interaction of X and Y": ["The price of [aspirin] and <warfarin> rose with their interaction."],
}


def cases(table):
    return [(phrase, sentence) for phrase, sentences in table.items() for sentence in sentences]


@pytest.mark.parametrize(("phrase", "sentence"), cases(SAID))
def test_a_phrase_matches_as_a_person_means_it(mention, phrase, sentence):
    [match] = Matcher([mention(sentence)]).find(phrase)
    assert (match.reversed, match.stance) == (False, "asserted")


@pytest.mark.parametrize(("phrase", "sentence"), cases(NOT_SAID))
def test_a_phrase_does_not_match_what_the_sentence_does_not_say(mention, phrase, sentence):
    assert Matcher([mention(sentence)]).find(phrase) == []


def test_a_match_tells_its_direction_and_its_words(mention):
    matcher = Matcher([mention("[Ada] slept in <Acme>."), mention("<Ada> founded [Acme].")])
    assert matcher.find("X founded Y") == [Match(1, True, "asserted", (Span(4, 11, "founded"),))]
    assert [match.reversed for match in matcher.find("Y founded X")] == [False]


@pytest.mark.parametrize(
    ("sentence", "phrase", "stance"),
    [
        ("[Ada] did not found <Acme>.", "X founded Y", "denied"),
        ("[Ada] didn't found <Acme>.", "X did not found Y", "asserted"),
        ("[Acme] plans to buy <Beta>.", "X bought Y", "hedged"),
        ("[Acme] plans to buy <Beta>.", "X plans to buy Y", "asserted"),
        ("[Acme] does not plan to buy <Beta>.", "X plans to buy Y", "denied"),
        ("[Aspirin] may increase <bleeding>.", "X may increase Y", "asserted"),
    ],
)
def test_stance_is_relative_to_the_phrase(mention, sentence, phrase, stance):
    assert [match.stance for match in Matcher([mention(sentence)]).find(phrase)] == [stance]


def test_given_patterns_match_too(mention):
    matcher = Matcher([mention("[Ada] started, with little money, <Acme>.")], [("Y was founded by X",)])
    assert [match.reversed for match in matcher.find("X is founded by Y")] == [True]


@pytest.mark.parametrize("phrase", ["X was born", "X met X and Y", "x met y"])
def test_a_phrase_needs_each_variable_once(phrase):
    with pytest.raises(InputError, match="X once and Y once"):
        Matcher([]).find(phrase)
