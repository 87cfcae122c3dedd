import pytest

from relwhy.errors import InputError
from relwhy.formats import Term, read_cues, read_terms

TERMS = [Term("aspirin", ("ASA", "2,1-acetoxybenzoic acid"), "DRUG"), Term("warfarin", (), "DRUG")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'name,aliases,type\naspirin,"ASA|2,1-acetoxybenzoic acid",DRUG\nwarfarin,,DRUG\n'),
        ("a.csv", 'Drugs\nType;Synonyms;Term\nDRUG;"ASA; 2,1-acetoxybenzoic acid";aspirin\nDRUG;;warfarin\n'),
        ("a.tsv", "aspirin\tASA|2,1-acetoxybenzoic acid\tDRUG\nwarfarin\t\tDRUG\n"),
        ("a.txt", "aspirin\tDRUG\tASA|2,1-acetoxybenzoic acid\nwarfarin\tDRUG\n"),
        (
            "a.xlsx",
            [["name", "type", "aliases"], ["aspirin", "DRUG", "ASA\n2,1-acetoxybenzoic acid"], ["warfarin", "DRUG"]],
        ),
        (
            "a.jsonl",
            '{"name": "aspirin", "aliases": ["ASA", "2,1-acetoxybenzoic acid"], "type": "DRUG"}\n'
            '{"name": "warfarin", "aliases": null, "type": "DRUG"}',
        ),
    ],
)
def test_term_lists(save, name, content):
    assert read_terms(save(name, content)) == TERMS


def test_one_name_on_each_line(save):
    names = ["Smith, John", "Doe, Jane", "Term"]
    assert read_terms(save("names.txt", "\n".join(names))) == list(map(Term, names))


def test_ids(save):
    assert read_terms(save("a.csv", "id,name\nQ1,aspirin")) == [Term("aspirin", id="Q1")]


@pytest.mark.parametrize(
    ("content", "problem"), [("IBM\tORG\nAda\tPER", "may be aliases or types"), ("\n", "no terms")]
)
def test_unclear_lists_are_refused(save, content, problem):
    with pytest.raises(InputError, match=problem):
        read_terms(save("a.tsv", content))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'Relation,Words\ncause,"from, due to"\npart,of\n'),
        ("a.csv", "cause,from,due to\npart,of\n"),
        ("a.tsv", "cause\tfrom\npart\tof\ncause\tdue to\n"),
        ("a.jsonl", '{"relation": "cause", "words": ["from", "due to"]}\n{"relation": "part", "cue": "of"}'),
    ],
)
def test_cue_words(save, name, content):
    assert read_cues(save(name, content)) == {"cause": ("from", "due to"), "part": ("of",)}
