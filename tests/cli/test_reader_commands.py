import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from relwhy.cli import main

MOLD = "He had chest pains and [headaches] from [mold] in the bedrooms."
SEMEVAL = """1\t"The <e1>fire</e1> was caused by <e2>lightning</e2>."
Cause-Effect(e2,e1)
Comment:

2\t"She poured the <e1>milk</e1> into the <e2>jug</e2>."
Message-Topic(e1,e2)
Comment:
"""


def run(*arguments, **options):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], **options)


@pytest.fixture
def labelled(tmp_path):
    (tmp_path / "data.txt").write_text(SEMEVAL)
    return tmp_path / "data.txt"


def test_predict_for_a_person():
    output = run("predict", MOLD, color=True).stdout
    assert "Cause-Effect: mold → headaches" in output
    assert 'because of "from"' in output
    assert "\x1b[4mfrom\x1b[0m" in output


def test_predict_streams_records_from_standard_input():
    record = {"id": "7", "text": "He had headaches from mold.", "head": {"start": 7, "end": 16, "id": "Q86"}}
    result = run("predict", "-", "--json", input=json.dumps(record | {"tail": {"start": 22, "end": 26}}))
    prediction = json.loads(result.stdout)
    assert (prediction["id"], prediction["label"]) == ("7", "Cause-Effect(e2,e1)")
    assert prediction["rationale"] == [{"start": 17, "end": 21, "text": "from"}]
    assert (prediction["facts"][0]["subject"], prediction["facts"][0]["object"]) == ("mold", "Q86")


def test_answers_in_the_official_form(labelled):
    answers = run("predict", labelled, "--format", "semeval").stdout
    assert answers.splitlines() == ["1\tCause-Effect(e2,e1)", "2\tEntity-Destination(e1,e2)"]


def test_evaluate_then_correct(labelled, tmp_path):
    assert json.loads(run("evaluate", labelled, "--json").stdout)["macro_f1"] == 50
    assert "Message-Topic(e1,e2) taken for Entity-Destination(e1,e2)" in run("evaluate", labelled).stdout
    result = run("train", labelled, "--from", "nominals", "--out", tmp_path / "model", "--json")
    assert json.loads(result.stdout)["none_label"] == "Other"
    assert json.loads(run("evaluate", labelled, "--model", tmp_path / "model", "--json").stdout)["macro_f1"] == 100


def test_rules_label_training_data(tmp_path):
    (tmp_path / "data.txt").write_text("[Ada] married [Bill].\n[Cy] met [Di].\n")
    (tmp_path / "rules.txt").write_text('"X married Y" => spouse(X, Y)\n')
    options = ["--rules", tmp_path / "rules.txt", "--from", "nominals", "--out", tmp_path / "model"]
    assert run("train", tmp_path / "data.txt", *options).exit_code == 0
    assert "spouse: Ada → Bill" in run("predict", "[Ada] married [Bill].", "--model", tmp_path / "model").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["missing.jsonl"], "missing.jsonl"), (["Only [one] entity."], "two"), ([MOLD, "--model", "absent"], "absent")],
)
def test_bad_input_exits_2_with_a_message(arguments, message):
    result = run("predict", *arguments, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_predicting_never_imports_torch():
    script = f"import relwhy, sys; relwhy.Reader.load().predict({MOLD!r}); sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_closed_pipe_is_silent(tmp_path):
    (tmp_path / "many.txt").write_text(f"{MOLD}\n" * 300)
    command = [sys.executable, "-m", "relwhy", "predict", tmp_path / "many.txt", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_shell_completion_offers_commands():
    environment = {"_RELWHY_COMPLETE": "bash_complete", "COMP_WORDS": "relwhy pre", "COMP_CWORD": "1"}
    assert "predict" in run(env=environment, prog_name="relwhy").stdout
