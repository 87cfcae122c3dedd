import csv
import json
import pkgutil
import re
import shutil

import pytest
from click.testing import CliRunner

from relwhy import cli
from relwhy.cli import main

CHAINED = ("owns", "Halcyon Group", "Quillon Optics")


def run(*arguments, input=None, code=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def records(*arguments, input=None):
    return [json.loads(line) for line in run(*arguments, "--json", input=input).stdout.splitlines()]


def triples(facts):
    return {(fact["relation"], fact["subject"], fact["object"]) for fact in facts}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    return folder, run("demo", folder).stdout


@pytest.fixture(autouse=True)
def kb(demo, tmp_path, monkeypatch):
    shutil.copytree(demo[0], tmp_path / "kb")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "kb"


def test_the_demo_shows_facts_reasons_and_what_to_try(demo):
    for shown in ("-[founded]->", "your rule, line 14", "denied: Halcyon Group has not", "relwhy serve"):
        assert shown in demo[1]


def test_the_demo_runs_again_and_keeps_the_answers():
    run("judge", "kb", *CHAINED, "no")
    facts = triples(records("demo", "kb"))
    assert facts
    assert CHAINED not in facts


def test_facts_are_records_with_evidence():
    [fact] = records("facts", "kb", "--relation", "bornIn", "--entity", "Okafor")
    assert fact.keys() >= {"relation", "subject", "object", "confidence", "evidence", "status"}
    assert fact["evidence"][0].keys() >= {"document", "start", "end", "text", "rationale"}
    assert len(records("facts", "kb", "--min", 0)) > len(records("facts", "kb")) > len(records("facts", "kb", "-n", 2))


def test_facts_export_by_format_or_file_name(kb):
    rows = list(csv.DictReader(run("facts", "kb", "--format", "csv").stdout.lstrip("\ufeff").splitlines()))
    assert triples(rows) == triples(records("facts", "kb"))
    run("facts", "kb", "--out", "facts.ttl")
    assert "founder of Y" in (kb.parent / "facts.ttl").read_text()
    assert "--overwrite" in run("facts", "kb", "--out", "facts.ttl", code=2).stderr


def test_facts_say_when_they_are_out_of_date_but_not_on_standard_output(kb):
    with (kb / "rules.txt").open("a") as rules:
        rules.write('"X suued Y" => sued(X, Y)\n')
    result = run("facts", "kb", "--json")
    assert "out of date" in result.stderr
    assert "out of date" not in result.stdout
    assert "line 16" in run("learn", "kb").stderr
    assert run("facts", "kb").stderr == ""
    assert '"X sued Y"' in run("rules", "kb").stdout


def test_why_gives_a_record_for_each_chain_or_says_what_is_missing():
    chain = records("why", "kb", *CHAINED)[0]
    assert [step["conclusion"] for step in chain["steps"]][-1] == "owns(X, Y)"
    assert len(chain["evidence"]) == 2
    [rumour] = records("why", "kb", "owns", "Halcyon Group", "Tidewell Energy")
    assert (rumour["steps"], rumour["obstacles"][0]["kind"], len(rumour["doubts"])) == ([], "missing", 2)


def test_suggestions_can_be_pasted_into_the_rules(kb):
    run("answer", "kb", "-", input="".join(f'{{"id": "{q["id"]}", "answer": "yes"}}\n' for q in records("ask", "kb")))
    suggested = records("rules", "kb", "--suggest")
    with (kb / "rules.txt").open("a") as rules:
        rules.write(run("rules", "kb", "--suggest").stdout)
    assert len(records("rules", "kb")) == 5 + len(suggested) > 5


def test_questions_go_out_as_csv_and_come_back_answered(tmp_path):
    before = records("facts", "kb")
    run("ask", "kb", "-n", 4, "--out", "questions.csv")
    assert "no answers" in run("answer", "kb", "questions.csv", code=2).stderr
    with (tmp_path / "questions.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    with (tmp_path / "done.csv").open("w", encoding="utf-16", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(row | {"answer": "Yes", "annotator": name} for row in rows[:3] for name in ("ann", "bob"))
    [change] = records("answer", "kb", "done.csv")
    assert triples(change["added"]) == triples(records("facts", "kb")) - triples(before) != set()
    assert [entry["annotator"] for entry in records("history", "kb")] == ["ann", "bob"] * 3
    assert "Agreement is 1.00" in run("history", "kb", "--annotators").stdout
    run("undo", "kb")
    assert records("facts", "kb") == before
    assert run("history", "kb").stdout.count("(undone)") == 6


def test_an_audit_draws_facts_and_then_gives_the_precision():
    questions = records("audit", "kb", "-n", 4)
    for question, grade in zip(questions, ("yes", "yes", "yes", "no"), strict=True):
        run("answer", "kb", question["id"], grade)
    assert records("audit", "kb")[0].items() >= {"relation": None, "checked": 4, "precision": 0.75}.items()
    assert "0.75" in run("audit", "kb").stdout


def test_each_pipe_adds_its_own_document():
    for firm in ("Verdance Labs", "Marlow Dairies"):
        assert records("add", "kb", "-", input=f"Corvid Freight bought {firm}.")[0]["added"] == 1
    piped = [document["name"] for document in records("documents", "kb", "--search", "stdin")]
    assert run("remove", "kb", *piped).stdout == "Removed 2 documents.\n"


def test_entities_can_be_merged_split_retyped_and_ignored():
    run("merge", "kb", "Saltmarsh", "Eastmere")
    run("split", "kb", "Eastmere", "Marsh", "--name", "Saltmarsh")
    run("retype", "kb", "Marsh", "BOG")
    assert "withdrawn" in run("ignore", "kb", "Eastmere").stdout
    assert [(each["id"], each["type"]) for each in records("entities", "kb", "--search", "marsh")] == [("Marsh", "BOG")]
    assert "Eastmere" not in run("entities", "kb").stdout


def test_names_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "k.jsonl").write_text(
        json.dumps({"subject": "\x1b[2J[red]Eve", "relation": "owns", "object": "Norhaven"})
    )
    run("add", "kb", "k.jsonl")
    for shown in (run("facts", "kb"), run("entities", "kb"), run("ignore", "kb", "Norhaven")):
        assert "[red]Eve" in shown.stdout
        assert "\x1b" not in shown.stdout


def test_a_name_that_the_terminal_cannot_spell_is_escaped():
    run("merge", "kb", "Saltmarsh", "Eastmere")
    run("split", "kb", "Eastmere", "西山", "--name", "Saltmarsh")
    result = CliRunner(charset="cp1252").invoke(main, ["entities", "kb"], catch_exceptions=False)
    assert "\\u897f\\u5c71" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["facts", "nowhere"], "not a project"),
        (["add", "new", "missing.txt"], "missing.txt"),
        (["add", "kb", "kb/news", "--model", "nothing"], "no model"),
        (["facts", "kb", "--relation", "own"], "Did you mean 'owns'"),
        (["facts", "kb", "--json", "--format", "csv"], "--out"),
        (["why", "kb", "owns", "Halcyon Grup", "Norhaven"], "Did you mean 'Halcyon Group'"),
        (["ask", "kb", "--strategy", "best"], "talk"),
        (["ask", "kb", "--out", "q.ttl"], ".csv"),
        (["answer", "kb", "abc", "yes"], "no question 'abc'"),
        (["answer", "kb", "abc"], "put your answer after it"),
        (["undo", "kb"], "no feedback"),
        (["undo", "kb", "7"], "no entry 7"),
    ],
)
def test_bad_input_exits_with_the_fix_and_makes_nothing(arguments, message, tmp_path):
    assert message in run(*arguments, code=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["kb"]


def test_the_help_lists_every_command_whole():
    modules = {module.name for module in pkgutil.iter_modules(cli.__path__) if not module.name.startswith("_")}
    listed = run("--help").stdout.partition("Try it:")[2]
    assert set(re.findall(r"^  (\w+)", listed, re.MULTILINE)) == modules
    assert "..." not in listed


def test_an_inferred_fact_shows_the_sentence_of_each_premise():
    claim, *sentences = run("facts", "kb", "--status", "inferred", "--entity", "Quillon Optics").stdout.splitlines()
    assert claim.endswith("Halcyon Group -[owns]-> Quillon Optics  (inferred)")
    assert [line.split(": ")[0].strip() for line in sentences] == [
        'owns("Halcyon Group", "Brightloom Sensors")',
        'owns("Brightloom Sensors", "Quillon Optics")',
    ]
