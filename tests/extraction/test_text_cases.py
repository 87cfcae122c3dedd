"""Text that trips up relation extractors, through the bundled model and its tagger."""

import unicodedata

import pytest

from relwhy import Reader, extract

PEOPLE = [
    f"{first} {last}"
    for last in ("Smith", "Jones", "Brown", "Miller", "Wilson")
    for first in ("John", "Mary", "Peter", "Anna", "Paul", "Laura", "David", "Emma", "James", "Sarah")
]
CITIES = ["Paris", "London", "Berlin", "Madrid", "Rome", "Vienna", "Prague", "Warsaw", "Lisbon", "Dublin"] * 5


@pytest.fixture(scope="module")
def wiki():
    return Reader.load("wiki")


@pytest.fixture
def births(wiki):
    def find(text, entities=None):
        facts = list(extract(text, wiki, entities))
        for evidence in (evidence for fact in facts for evidence in fact.evidence):
            assert text[evidence.start : evidence.end] == evidence.text
            spans = (evidence.subject, evidence.object, *evidence.rationale)
            assert all(evidence.text[span.start : span.end] == span.text for span in spans)
        return [(fact.subject, fact.object) for fact in facts if fact.relation == "place of birth"]

    return find


@pytest.mark.parametrize(
    "text",
    [
        "Marie Curie was born in Warsaw, and Marie Curie died in Passy.",
        "Marie Curie was born in Warsaw. Curie was not born in Paris.",
        '🎉"Marie\r\nCurie"(a chemist) was born in\r\nWarsaw!🎉',
        "😀 Marie Curie was born in Warsaw.[1]",
        "Marie Curie was a chemist. She was born in Warsaw.",
        "Marie Curie, " + "who worked long and hard and " * 120 + "was tired, was born in Warsaw.",
    ],
    ids=["twice", "denied", "wrapped", "emoji", "pronoun", "far apart"],
)
def test_one_fact_however_it_is_written(births, text):
    assert births(text) == [("Marie Curie", "Warsaw")]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_either_unicode_form(births, form):
    assert births(unicodedata.normalize(form, "Émile Zola was born in Paris.")) == [("Émile Zola", "Paris")]


def test_a_sentence_with_100_entities(births, tmp_path):
    terms = tmp_path / "terms.csv"
    terms.write_text("\n".join(["name,type", *(f"{who},PER" for who in PEOPLE), *(f"{city},LOC" for city in CITIES)]))
    expected = list(zip(PEOPLE, CITIES, strict=True))
    assert births("; ".join(f"{person} was born in {city}" for person, city in expected) + ".", terms) == expected


def test_every_member_of_a_list(births):
    people = PEOPLE[:10]
    assert births(f"{', '.join(people[:-1])} and {people[-1]} were born in Paris.") == [
        (who, "Paris") for who in people
    ]


@pytest.mark.parametrize(
    ("founders", "companies"),
    [
        (["Bill Gates", "Paul Allen"], ["Microsoft", "Traf-O-Data", "Corbis"]),
        (["Mary Smith", "John Brown"], ["Acme Corporation", "Globex", "Initech"]),
    ],
)
@pytest.mark.parametrize(
    "form", ["{0} and {1} founded {2}, {3} and {4}.", "{2}, {3} and {4} were founded by {0} and {1}."]
)
def test_two_founders_of_three_companies(wiki, form, founders, companies):
    facts = extract(form.format(*founders, *companies), wiki)
    assert {(fact.relation, fact.subject, fact.object) for fact in facts} == {
        ("founded by", company, founder) for company in companies for founder in founders
    }
