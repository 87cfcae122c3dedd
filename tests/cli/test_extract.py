import json
import signal
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from relwhy.cli import main

BIRTH = "Ada Lovelace was born in London."


def run(*arguments, input=None):
    return CliRunner().invoke(main, ["extract", *map(str, arguments)], input=input)


def triples(lines):
    return [(fact["subject"], fact["relation"], fact["object"]) for fact in map(json.loads, lines.splitlines())]


@pytest.fixture
def article(tmp_path):
    path = tmp_path / "article.txt"
    path.write_text(f"😀 A life.\n\n{BIRTH} Lovelace was not born in Paris.", encoding="utf-8")
    return path


def test_raw_text_gives_facts_with_their_evidence(article):
    facts = [json.loads(line) for line in run(article, "--json").stdout.splitlines()]
    [fact] = [fact for fact in facts if fact["relation"] == "place of birth"]
    [evidence] = fact["evidence"]
    assert (fact["subject"], fact["object"]) == ("Ada Lovelace", "London")
    assert article.read_text(encoding="utf-8")[evidence["start"] : evidence["end"]] == evidence["text"] == BIRTH
    assert "born" in [BIRTH[word["start"] : word["end"]] for word in evidence["rationale"]]


def test_a_person_sees_the_fact_its_sentence_and_its_source(article):
    shown = run(article).stdout
    assert "Ada Lovelace -[place of birth]-> London" in shown
    assert f"{BIRTH}  ({article}; because of" in shown


def test_an_id_is_shown_with_its_name(article):
    terms = article.with_name("terms.csv")
    terms.write_text("name,type,id\nAda Lovelace,PER,Q7259\nLondon,LOC,\n")
    assert "Ada Lovelace (Q7259) -[place of birth]-> London\n" in run(article, "--entities", terms).stdout


def test_a_model_without_a_tagger_may_borrow_the_bundled_one(article):
    result = run(article, "--model", "nominals", "--entities", "wiki", "--json")
    assert (result.exit_code, result.stderr) == (0, "")


def test_an_output_among_the_inputs_is_not_read(article):
    assert "Skipped" not in run(article.parent, "--out", article.with_name("facts.csv")).stderr


def test_a_bad_term_stops_the_job_or_is_skipped(article):
    terms = article.with_name("terms.csv")
    terms.write_text("name,type\nAda Lovelace,PER\n,ORG\nLondon,LOC\n")
    assert "terms.csv, line 3" in run(article, "--entities", terms).stderr
    result = run(article, "--entities", terms, "--skip-bad", "--json")
    assert ("Ada Lovelace", "place of birth", "London") in triples(result.stdout)
    assert "Skipped 1 bad record" in result.stderr


def test_standard_input_is_a_document():
    assert ("Ada Lovelace", "place of birth", "London") in triples(run("-", "--json", input=BIRTH).stdout)


def test_text_without_entities_gives_an_empty_result_of_the_usual_shape(tmp_path):
    (tmp_path / "a.txt").write_text("it rained all day.")
    result = run(tmp_path / "a.txt", "--json")
    assert (result.exit_code, result.stdout) == (0, "")
    run(tmp_path / "a.txt", "--out", tmp_path / "facts.csv")
    assert (tmp_path / "facts.csv").read_text(encoding="utf-8-sig").startswith("subject,relation,object")


def test_files_that_gave_nothing_are_listed(article):
    (article.parent / "empty.txt").touch()
    (article.parent / "photo.jpg").touch()
    notes = run(article.parent, "--json").stderr
    assert "empty.txt" in notes
    assert "photo.jpg" in notes


def test_an_existing_output_is_kept(article):
    out = article.with_name("facts.jsonl")
    out.write_text("mine")
    assert (run(article, "--out", out).exit_code, out.read_text()) == (2, "mine")
    assert run(article, "--out", out, "--overwrite").exit_code == 0
    assert out.read_text(encoding="utf-8") == run(article, "--json").stdout
    assert sorted(path.name for path in article.parent.iterdir()) == ["article.txt", "facts.jsonl"]


@pytest.mark.parametrize(
    ("option", "advice"),
    [("--entities=none.csv", "term list"), ("--model=nominals", "--entities"), ("--out=facts.xyz", ".jsonl")],
)
def test_a_wrong_option_names_the_fix(article, option, advice):
    result = run(article, option)
    assert result.exit_code == 2
    assert advice in result.stderr


def test_a_killed_job_resumes_without_redoing_or_duplicating(tmp_path):
    import psutil

    corpus, out, journal = tmp_path / "corpus.jsonl", tmp_path / "facts.jsonl", tmp_path / ".facts.jsonl.journal"
    filler = " " * 4000  # enough to be worth workers, at no cost to the reader
    corpus.write_text("".join(json.dumps({"text": f"{BIRTH[:-1]} in {1700 + n}.{filler}"}) + "\n" for n in range(300)))
    job = subprocess.Popen([sys.executable, "-m", "relwhy", "extract", corpus, "--out", out, "--threads", "2"])
    while job.poll() is None and not (journal.exists() and journal.stat().st_size):
        time.sleep(0.01)
    workers = psutil.Process(job.pid).children()
    job.send_signal(signal.SIGKILL)
    job.wait()
    finished = journal.read_bytes().count(b"\n")
    assert 0 < finished < 300
    assert not out.exists()

    assert f"had finished {finished} of" in run(corpus, "--out", out, "--threads", "1").stderr
    assert out.read_text(encoding="utf-8") == run(corpus, "--json", "--threads", "1").stdout
    assert all(worker.status() == "zombie" for worker in psutil.wait_procs(workers, timeout=2)[1])


def test_extracting_never_imports_torch(article):
    script = (
        "import sys, pathlib, relwhy; list(relwhy.extract(pathlib.Path(sys.argv[1]))); exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, article]).returncode == 0
