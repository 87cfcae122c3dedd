import gzip
import json
from datetime import datetime

import pytest

from relwhy.errors import InputError
from relwhy.formats import InputFile, PathPair, Skipped, find_files, read_documents, read_inputs
from relwhy.records import Document, Entity, Mention, Triple

STORY = "Ada, a poet's child, married William."


@pytest.mark.parametrize(
    "text",
    [
        STORY,
        "Text\r\n\r\nAda married William.\r\n",
        "Ada married William.[1] They had a son.[2]",
        "\tAda married William.\n\tThey had a son.\n",
        "[Update] Ada married William.",
        "She paid 1,000,000 pounds.",
    ],
)
def test_prose_is_a_document_with_its_text_unchanged(save, text):
    path = save("a.txt", text)
    assert list(read_inputs(path)) == [Document(path.as_posix(), text)]


def test_markdown_is_always_a_document(save):
    text = "subject,relation,object\n[Ada] married [William]"
    assert [document.text for document in read_inputs(save("a.md", text))] == [text]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f'Date,ID,Text\n1835-07-08,7,"{STORY}"\n'),
        ("a.tsv", f"id\tbody\tDate\n7\t{STORY}\t1835-07-08\n"),
        ("a.jsonl", json.dumps({"id": "7", "text": STORY, "Date": "1835-07-08"})),
        ("a.json", json.dumps([{"id": "7", "content": STORY, "Date": "1835-07-08"}], indent=1)),
    ],
)
def test_records_keep_their_other_fields(save, name, content):
    path = save(name, content)
    assert list(read_documents(path)) == [Document(f"{path}#7", STORY, {"id": "7", "Date": "1835-07-08"})]


def test_dates_in_a_workbook(save):
    (document,) = read_documents(save("a.xlsx", [["text", "date"], [STORY, datetime(2020, 1, 2)]]))
    assert document.fields == {"date": "2020-01-02"}


def test_one_unquoted_column(save):
    assert [document.text for document in read_documents(save("a.csv", f"text\n{STORY}\n"))] == [STORY]


def test_mail_is_not_taken_for_facts(save):
    (mail,) = read_inputs(save("mail.csv", "from,to,type,subject,body\nAda,Bo,note,Hi,Come at noon.\n"))
    assert mail.fields == {"from": "Ada", "to": "Bo", "type": "note", "subject": "Hi"}


def test_sentences_under_an_unknown_heading_are_not_taken_for_facts(save):
    table = f"Headline\tWords\tYear\nNews\t{STORY}\t1835\nMore\t{STORY}\t1836\n"
    with pytest.raises(InputError, match="header must name text"):
        list(read_inputs(save("a.tsv", table)))
    assert [document.text for document in read_inputs(save("a.txt", table))] == [table]
    names = "Martin Luther King Jr.,wrote,Where Do We Go from Here?\nAda,knows,Bo\nBo,knows,Ada\n"
    assert len(list(read_inputs(save("b.csv", names)))) == 3


def test_every_record_gets_a_name_of_its_own(save):
    path = save("a.csv", "id,text\n3,a\n3,b\n,c\n9,\n")
    skipped = Skipped()
    assert [document.name.partition("#")[2] for document in read_documents(path, skipped)] == ["3", "3-2", "3-3"]
    assert skipped.files == [f"{path} has no text in 1 of its records."]


def test_a_record_may_mark_its_entities(save):
    record = {"text": STORY, "entities": [{"start": 0, "end": 3, "label": "PER"}]}
    (document,) = read_documents(save("a.jsonl", json.dumps(record)))
    assert (document.entities, document.links, document.fields) == ((Entity(0, 3, "Ada", "PER"),), None, {})


def test_kinds_may_share_a_file(save):
    records = [
        {"text": STORY},
        {"text": STORY, "head": "Ada", "tail": "William"},
        {"subject": "a", "relation": "r", "object": "b"},
    ]
    path = save("a.jsonl", "\n".join(map(json.dumps, records)))
    assert [type(item) for item in read_inputs(path)] == [Document, Mention, Triple]
    skipped = Skipped()
    assert [len(document.entities or ()) for document in read_documents(path, skipped)] == [0, 2]
    assert "without a text" in skipped.files[0]


def test_path_tuples(save):
    path = "path#appos|->appos->son->prep->of->pobj->|pobj:INV"
    lines = f"POSITIVE\tAda\tBo\t{path}\tlex#son\tner#PERSON->MISC\tREL$/people/parents\t{path}\n"
    lines += "NEGATIVE\tA\tB\tREL$NA\nUNLABELED\tA\tC\tlc#x"
    expected = [
        PathPair("Ada", "Bo", (path,), "PER", "MISC", ("/people/parents",)),
        PathPair("A", "B", (), labels=()),
        PathPair("A", "C", ()),
    ]
    assert list(read_inputs(save("a.txt", lines))) == expected


def test_a_folder_lists_all_that_it_left_out(save, tmp_path):
    for name in ("b.md", "a/deep.TXT", "c.txt.gz"):
        save(name, STORY)
    left = {
        "empty.txt": " \n",
        "photo.png": "",
        "cut.pdf": "%PDF",
        "alone.ann": "",
        "settings.json": '{"a": 1}',
        "cut.json": '[{"text": "Ad',
        "packed.txt": gzip.compress(STORY.encode())[:-5],
        ".git/x.txt": STORY,
    }
    for name, content in left.items():
        save(name, content)
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    skipped = Skipped()
    names = [document.name for document in read_documents([tmp_path, tmp_path / "b.md"], skipped)]
    assert names == [f"{tmp_path}/{name}" for name in ("a/deep.TXT", "b.md", "c.txt.gz")]
    assert len(skipped.files) == len(left)
    assert all(f"{tmp_path}/{name.partition('/')[0]}" in " ".join(skipped.report()) for name in left)


def test_a_file_name_that_is_not_utf_8_is_listed(save, tmp_path):
    save("caf\udce9.txt", STORY)
    assert list(read_documents(tmp_path, skipped := Skipped())) == []
    assert skipped.files[0].isascii() and "Rename it" in skipped.files[0]


def test_a_wrong_name_is_refused_before_anything_is_read(save, tmp_path):
    with pytest.raises(InputError, match=r"typo\.txt does not exist"):
        find_files([save("a.txt", STORY), tmp_path / "typo.txt"])


def test_public_data(data):
    pairs = list(read_inputs(data / "nyt2013/nyt-freebase.test.subsample-10000-LABELED.tuples.txt"))
    assert len(pairs) == 2048
    assert next(read_inputs(data / "family/facts.txt")) == Triple("aunt", "7", "72")


def test_a_headline_is_a_field_but_half_a_pair_is_an_error(save):
    (document,) = read_inputs(save("a.jsonl", json.dumps({"head": "News", "t": 17, "text": STORY})))
    assert document.fields == {"head": "News", "t": 17}
    with pytest.raises(InputError, match="tail has no offsets"):
        list(read_inputs(save("b.jsonl", json.dumps({"head": {"start": 0, "end": 3}, "text": STORY}))))


def test_what_the_caller_expects_settles_brackets(save):
    aside = save("news/a.txt", '"[The firm] sold [it]," she said.')
    assert [type(item) for item in read_inputs(aside)] == [Mention]
    assert [document.text for document in read_documents(aside)] == [aside.read_text()]
    assert [type(item) for item in read_inputs(aside.parent)] == [Document]
    year = save("b.txt", "[Ada] was born in [1815].")
    assert [type(item) for expect in (None, "mentions") for item in read_inputs(year, None, expect)] == [
        Document,
        Mention,
    ]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_progress_reaches_the_end_of_a_file_of_short_records(tmp_path, pack):
    path, heard = tmp_path / "short.jsonl", []
    path.write_bytes(pack(b"".join(b'{"text": "%x"}\n' % (number**5) for number in range(30_000))))
    list(InputFile(path, "short", progress=heard.append).read())
    assert heard == sorted(heard)
    assert heard[0] < heard[-1] == path.stat().st_size
