import pytest

from relwhy.errors import InputError
from relwhy.records import Document, Entity, Link
from relwhy.text.pairs import MAX_NEIGHBOURS, mentions_of, read_pairs

TEXT = "Ada founded Acme as Ada. Bob left."
ENTITIES = (Entity(0, 3, "Ada"), Entity(12, 16, "Acme"), Entity(20, 23, "Ada"), Entity(25, 28, "Bob"))


def test_every_ordered_pair_of_different_entities_in_a_sentence():
    links = (Link(0, 1, "founder"), Link(0, 1, "owner"), Link(0, 3, "knows"))
    mentions = list(mentions_of(Document("a", TEXT, entities=ENTITIES, links=links)))
    assert {(m.head.start, m.tail.start): m.label for m in mentions} == {
        (0, 12): ("founder", "owner"),
        (12, 0): (),
        (12, 20): (),
        (20, 12): (),
    }
    assert all(mention.entities is mentions[0].entities for mention in mentions)


def test_without_links_labels_are_unknown():
    assert {mention.label for mention in mentions_of(Document("a", TEXT, entities=ENTITIES))} == {None}


def test_a_name_pairs_with_itself_where_the_file_links_the_two():
    mentions = mentions_of(Document("a", TEXT, entities=ENTITIES, links=(Link(2, 0, "same"),)))
    assert [(m.head.start, m.tail.start) for m in mentions if m.labels] == [(20, 0)]


def test_pairs_grow_in_step_with_an_endless_list():
    count = MAX_NEIGHBOURS + 50
    entities = tuple(Entity(4 * n, 4 * n + 3, f"{n:03}") for n in range(count))
    document = Document("a", " ".join(entity.text for entity in entities), entities=entities)
    assert sum(mention.head.start == 0 for mention in mentions_of(document)) == MAX_NEIGHBOURS


def test_brat_gives_its_pairs(tmp_path):
    (tmp_path / "a.txt").write_text("Intro. Ada founded Acme.")
    (tmp_path / "a.ann").write_text("T1\tPER 7 10\tAda\nT2\tORG 19 23\tAcme\nR1\tfounder Arg1:T2 Arg2:T1\n")
    assert [(m.text, m.head.text, m.label) for m in read_pairs(tmp_path)] == [
        ("Ada founded Acme.", "Ada", ()),
        ("Ada founded Acme.", "Acme", ("founder",)),
    ]


def test_raw_text_has_no_pairs_to_read(tmp_path):
    (tmp_path / "a.txt").write_text("Ada founded Acme.")
    with pytest.raises(InputError, match=r"a\.txt"):
        list(read_pairs(tmp_path / "a.txt"))
