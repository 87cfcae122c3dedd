import pytest

from relwhy.errors import InputError
from relwhy.formats import Skipped, facts_of, read_documents
from relwhy.formats.annotations import write_documents
from relwhy.records import Document, Entity, Link, Triple

TEXT = "Title\nWe mixed sodium and zinc chloride.\nIt was heated."
ANNOTATIONS = """\
E1\tOperation:T1 Input:T2 Input2:T3
T1\tOperation 9 14\tmixed
T2\tMaterial 15 21;31 39\tsodium chloride
T3\tMaterial 26 39\tzinc chloride
T4\tOperation 48 54\theated
E2\tOperation:T4
R1\tNext Arg1:E1 Arg2:E2\t
*\tEquiv T2 T3
N1\tReference T3 CHEBI:49976\tzinc dichloride
A1\tNegated E2
#1\tAnnotatorNotes T1\tby hand
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("given", ["", "a.txt", "a.ann"])
def test_events_relations_and_discontinuous_entities(save, tmp_path, given, line_end):
    save("a.txt", TEXT.replace("\n", line_end))
    save("a.ann", ANNOTATIONS.replace("\n", line_end))
    (document,) = read_documents(tmp_path / given)
    assert document.entities[1] == Entity(15, 39, "sodium and zinc chloride", "Material", "sodium chloride")
    assert facts_of(document) == {
        Triple("Input", "mixed", "sodium chloride"),
        Triple("Input", "mixed", "CHEBI:49976"),
        Triple("Next", "mixed", "heated"),
        Triple("Equiv", "sodium chloride", "CHEBI:49976"),
        Triple("Equiv", "CHEBI:49976", "sodium chloride"),
    }


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("T9\tMaterial 15 20\tsodium", "probably inclusive"),
        ("T9\tMaterial 0 2;6 8\tzinc oxide", "parts of T9"),
        ("R2\tNext Arg1:E1 Arg2:E7", "refers to E7"),
        ("R2\tNext", "not a whole brat annotation"),
    ],
)
def test_a_bad_annotation_is_named_or_skipped(save, line, problem):
    save("a.txt", TEXT)
    path = save("a.ann", ANNOTATIONS + line)
    with pytest.raises(InputError, match=f"a.ann, line 12: .*{problem}"):
        list(read_documents(path))
    (document,) = read_documents(path, Skipped(skip_bad=True))
    assert len(document.links) == 5


def test_a_text_whose_accents_were_decomposed_after_annotation(save):
    save("a.txt", "Zoe\u0308 met Bo.")
    (document,) = read_documents(save("a.ann", "T1\tPER 0 3\tZoë\nT2\tPER 8 10\tBo\n"))
    assert [entity.text for entity in document.entities] == ["Zoë", "Bo"]


def test_labels_are_written_in_brats_alphabet_and_shown_in_full(tmp_path):
    entities = Entity(0, 2, "马云", "人物"), Entity(5, 7, "阿里", "a firm")
    write_documents(
        [Document("a", "马云创立了阿里。", entities=entities, links=(Link(0, 1, "创立"),))], tmp_path, "brat"
    )
    assert (tmp_path / "annotation.conf").read_text("utf-8").isascii()
    assert "a_firm | a firm" in (tmp_path / "visual.conf").read_text("utf-8")
    (document,) = read_documents(tmp_path, skipped := Skipped())
    assert (document.entities, document.links, skipped.files) == (entities, (Link(0, 1, "创立"),), [])


def test_the_materials_corpus(data):
    documents = list(read_documents(data / "materials-brat/data"))
    assert (len(documents), sum(len(document.entities) for document in documents)) == (230, 21345)
