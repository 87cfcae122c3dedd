import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from relwhy.cli import main
from relwhy.formats import FACT_FORMATS, facts_of, read_documents, write_facts
from relwhy.formats.annotations import DOCUMENT_FORMATS, MENTION_FORMATS
from relwhy.records import Evidence, Fact, Span, Triple

SEMEVAL = '7\t"He had <e1>headaches</e1> from <e2>mold</e2>."\nCause-Effect(e2,e1)\nComment:\n\n'
CAUSE = Triple("Cause-Effect", "mold", "headaches")


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(SEMEVAL)
    Path("story.txt").write_text("He had headaches.")
    Path("known.tsv").write_text("mold\tcauses\theadaches\n")
    source = Evidence(
        "d", 0, 19, "headaches from mold", (Span(10, 14, "from"),), Span(15, 19, "mold"), Span(0, 9, "headaches")
    )
    write_facts([Fact("Cause-Effect", "mold", "headaches", 0.9, (source,))], "facts.jsonl", "jsonl")


def convert(arguments, code=0, stdin=None):
    result = CliRunner().invoke(main, ["convert", *arguments.split()], input=stdin, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def test_every_format_is_offered():
    (option,) = (option for option in main.get_command(None, "convert").params if option.name == "format")
    assert set(option.type.choices) == {*MENTION_FORMATS, *DOCUMENT_FORMATS, *FACT_FORMATS}


def test_through_a_pipe_and_back():
    ours = convert("a.txt --to jsonl --json").stdout
    assert json.loads(ours)["tail"] == {"start": 22, "end": 26, "text": "mold"}
    assert convert("- --to semeval", stdin=ours).stdout == SEMEVAL
    assert convert("- --to semeval-answers", stdin=ours).stdout == "7\tCause-Effect(e2,e1)\n"


@pytest.mark.parametrize("source", ["a.txt", "facts.jsonl"])
@pytest.mark.parametrize("format", ["brat", "label-studio"])
def test_to_an_annotation_tool_and_back(source, format):
    summary = json.loads(convert(f"{source} --to {format} --out work --json").stdout)
    assert summary == {"format": format, "records": 1, "out": "work"}
    assert [facts_of(document) for document in read_documents("work")] == [{CAUSE}]
    pairs = map(json.loads, convert("work --to jsonl").stdout.splitlines())
    assert [(pair["head"]["text"], pair["label"]) for pair in pairs] == [("headaches", []), ("mold", ["Cause-Effect"])]


def test_the_tools_get_their_configuration():
    convert("a.txt --to label-studio --out tasks.json")
    assert [relation.get("value") for relation in ElementTree.parse("tasks.xml").iter("Relation")] == ["Cause-Effect"]
    convert("a.txt --to brat --out work")
    assert "Cause-Effect\tArg1:<ENTITY>, Arg2:<ENTITY>" in Path("work/annotation.conf").read_text()


def test_facts_keep_their_confidence_and_texts_become_records():
    assert (
        convert("facts.jsonl --to csv").stdout.splitlines()[1].startswith("mold,Cause-Effect,headaches,0.9,stated,1,d")
    )
    assert json.loads(convert("known.tsv --to jsonl").stdout)["status"] == "given"
    assert json.loads(convert("story.txt --to jsonl").stdout) == {"id": "story.txt", "text": "He had headaches."}


def test_json_output_is_json_whatever_the_format():
    assert json.loads(convert("a.txt --to semeval --json").stdout) == {
        "format": "semeval",
        "records": 1,
        "text": SEMEVAL,
    }


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ("a.txt --to turtle", "this format is for facts"),
        ("known.tsv --to semeval", "facts without sentences"),
        ("story.txt --to tacred", "marks no entities"),
        ("a.txt --to brat", "--out"),
        ("a.txt --to jsonl --out story.txt", "already exists"),
        ("gone.txt --to jsonl", "does not exist"),
    ],
)
def test_refusals_print_nothing_else(arguments, problem):
    result = convert(arguments, code=2)
    assert (problem in result.stderr, result.stdout) == (True, "")


def test_bad_records_stop_the_run_or_are_counted():
    Path("bad.txt").write_text(f'{SEMEVAL}8\t"No <e1>pair</e1>."\nOther\n')
    assert "bad.txt, line 5" in convert("bad.txt --to jsonl --out b.jsonl", code=2).stderr
    assert not Path("b.jsonl").exists()
    result = convert("bad.txt --to jsonl --skip-bad")
    assert (len(result.stdout.splitlines()), result.stderr.splitlines()[0]) == (1, "Skipped 1 bad record:")
