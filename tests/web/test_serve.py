import json
import subprocess
import sys
from contextlib import contextmanager

import httpx2
import pytest
from click.testing import CliRunner

from relwhy.cli import main
from relwhy.web import listening
from relwhy.web.server import open_project

WITHOUT_TORCH = "import sys; sys.modules['torch'] = None; from relwhy.cli import main; main()"


@contextmanager
def serving(*arguments, cwd=None):
    """A real server, in which importing torch fails. It ends by kill -9."""
    command = [sys.executable, "-c", WITHOUT_TORCH, "serve", *arguments, "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=cwd) as server:
        try:
            started = json.loads(server.stdout.readline())
            with httpx2.Client(base_url=started["url"], timeout=120, trust_env=False) as client:
                yield started, client
        finally:
            server.kill()


def test_the_reader_is_served_on_loopback_without_torch(tmp_path):
    with serving("--allow-host", "localhost", cwd=tmp_path) as (started, client):
        assert started["host"] == "127.0.0.1"
        body, token = ["[headaches] from [mold]"], {"Authorization": f"Bearer {started['token']}"}
        assert client.post("/api/predict", json=body).status_code == 401
        assert client.post("/api/predict", json=body, headers=token).json()[0]["head"]["text"] == "headaches"
    assert list(tmp_path.iterdir()) == []


def test_an_acknowledged_answer_survives_kill_9(project):
    questions = project.ask(3)
    with serving(str(project.path)) as (_, client):
        for question in questions:
            client.post("/api/answers", json=[{"id": question.id, "answer": "no"}]).raise_for_status()
    assert [entry.feedback.id for entry in project.history()] == [question.id for question in questions]


def test_a_busy_port_is_named():
    with listening.listen("127.0.0.1", 0) as taken:
        result = CliRunner().invoke(main, ["serve", "--port", str(taken.getsockname()[1])])
    assert result.exit_code == 2
    assert "--port" in result.output


@pytest.mark.parametrize(("arguments", "message"), [(["typo"], "--new"), (["--model", "typo"], "no model")])
def test_a_mistyped_name_stops_the_server(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["serve", *arguments, "--port", "0"])
    assert result.exit_code == 2
    assert message in result.output
    assert list(tmp_path.iterdir()) == []


def test_a_new_or_empty_folder_becomes_a_project(tmp_path):
    assert open_project(tmp_path, new=False).overview().documents == 0
    assert open_project(tmp_path / "fresh", new=True).overview().documents == 0
