import re

from relwhy.records import Entity
from relwhy.text.names import agree_on_types, merge_names, missed_surnames, without_translations


def identities(type_, *names, document=None):
    entities = [Entity(50 * at, 50 * at + len(name), name, type_) for at, name in enumerate(names)]
    return [entity.identity for entity in merge_names(entities, document)]


def test_a_person_goes_by_the_fullest_name():
    names = "Obama", "Barack Obama", "Mr. Obama", "Barack Hussein Obama", "Barack", "B. Obama", "BARACK\nOBAMA"
    assert set(identities("PER", *names)) == {"Barack Hussein Obama"}


def test_a_surname_that_two_people_share_stays_apart():
    assert identities("PER", "Barack Obama", "Michelle Obama", "Obama") == ["Barack Obama", "Michelle Obama", "Obama"]


def test_a_surname_keeps_the_meaning_that_it_had_before_a_namesake_came():
    names = ["Yuriy Lutsenko", "Lutsenko", "Iryna Lutsenko", "Lutsenko"]
    assert identities("PER", *names) == [names[0], names[0], names[2], names[0]]


def test_a_name_that_is_broken_at_the_end_of_a_line():
    assert identities("PER", "Ada Love-\nlace", "Jean-\r\nPaul Sartre") == ["Ada Lovelace", "Jean-Paul Sartre"]


def test_initials_and_a_junior():
    assert set(identities("PER", "Newell Convers Wyeth", "N. C. Wyeth")) == {"Newell Convers Wyeth"}
    assert set(identities("PER", "Martin Luther King, Jr.", "King")) == {"Martin Luther King, Jr."}


def test_a_place_goes_without_its_article():
    assert identities("LOC", "the United States", "The Hague") == ["United States", "The Hague"]


def test_a_translated_name_is_no_second_entity():
    text = "Warsaw (Polish: Warszawa; founded 1300) lies in Poland."
    names = [Entity(*name.span(), name[0]) for name in re.finditer(r"[A-Z\d]\w+", text)]
    assert [entity.text for entity in without_translations(text, names)] == ["Warsaw", "1300", "Poland"]


def test_a_bare_surname_belongs_to_its_document():
    assert identities("PER", "Smith", "Dr. Smith", "Ada King", document="a.txt") == ["Smith (a.txt)"] * 2 + ["Ada King"]
    assert identities("LOC", "London", document="a.txt") == ["London"]


def test_organisations_merge_by_legal_form_and_initials():
    assert set(identities("ORG", "Acme", "Acme Corp.", "the Acme")) == {"Acme Corp."}
    assert set(identities("ORG", "MIT", "Massachusetts Institute of Technology")) == {
        "Massachusetts Institute of Technology"
    }


def test_places_and_formulae_that_only_look_alike_stay_apart():
    names = "Virginia", "West Virginia", "CO", "Co", "CoO3", "COO3"
    assert identities("MISC", *names) == list(names)


def test_both_unicode_forms_are_one_name():
    assert identities("LOC", "Zu\u0308rich") == identities("LOC", "Zürich") == ["Zürich"]


def test_a_given_id_stays_and_draws_the_short_name():
    merged = merge_names([Entity(0, 8, "Ada King", "PER", "Q7259"), Entity(9, 13, "King", "PER")], "a.txt")
    assert [entity.identity for entity in merged] == ["Q7259", "Q7259"]


def test_an_entity_takes_its_commonest_type():
    entities = [Entity(0, 4, "Acme", type_) for type_ in ("LOC", "ORG", "ORG")]
    assert {entity.type for entity in agree_on_types(entities)} == {"ORG"}


def test_a_surname_is_found_only_where_it_stands_alone():
    text = "Ada King spoke. King's son met Mr. King and Bob King at King Street. In 1840 King left. Then King died."
    found = missed_surnames(text, [Entity(0, 8, "Ada King", "PER")])
    assert [entity.start for entity in found] == [16, 35, 77, 93]
