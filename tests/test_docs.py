"""Runs the examples of Markdown pages, in order, in an empty folder.

`sh` and `python` blocks run, unless the line before says `<!-- not run -->`. A `text` block right after one shows its
output: each line must be among what was printed, digits and spacing aside. A line of three dots stands for others.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from relwhy.cli import main

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", "docs/tutorial.md", "docs/projects.md", "docs/python.md", "docs/rules.md"]
RUNNERS = {"sh": ["bash", "-eo", "pipefail", "-c"], "python": [sys.executable, "-c"]}
EXAMPLE = re.compile(
    r"^(?<!<!-- not run -->\n)```(sh|python)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL
)


def loosely(text):
    return {re.sub(r"\d+", "0", " ".join(line.split())) for line in text.splitlines()} - {"", "..."}


def run_page(page, folder):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    examples = EXAMPLE.findall(page)
    assert examples
    for language, code, shown in examples:
        command = [*RUNNERS[language], code]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=600)
        printed = done.stdout + done.stderr
        assert done.returncode == 0, f"{code}\n{printed}"
        assert not loosely(shown) - loosely(printed), f"{code}\n{printed}"


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_run_and_print_what_the_page_shows(page, tmp_path):
    run_page((ROOT / page).read_text("utf-8"), tmp_path)


@pytest.mark.parametrize("page", ["```sh\nfalse\ntrue\n```\n", "```sh\necho one\n```\n\n```text\ntwo\n```\n"])
def test_a_failing_or_misquoted_example_is_noticed(page, tmp_path):
    with pytest.raises(AssertionError):
        run_page(page, tmp_path)


@pytest.mark.parametrize("name", main.commands)
def test_the_command_reference_has_each_option(name):
    [row] = re.findall(rf"^\| `{name} .*", (ROOT / "docs/commands.md").read_text("utf-8"), re.MULTILINE)
    options = {option for parameter in main.commands[name].params for option in parameter.opts if option[0] == "-"}
    assert set(re.findall(r"(?<=[` ])--?[a-z][a-z-]*", row)) == options - {"--json"}
