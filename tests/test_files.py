import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from relwhy.errors import InputError
from relwhy.files import writing
from relwhy.formats.output import output

KILLED = """
import os, pathlib, sys
from relwhy.files import writing
with writing(pathlib.Path(sys.argv[1]), overwrite=True) as draft:
    draft.write_text("half")
    os.kill(os.getpid(), 9)
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "facts.csv").write_text("old")
    return tmp_path / "facts.csv"


def write(path, text):
    with writing(path, overwrite=True) as draft:
        draft.write_text(text)


def test_a_kill_leaves_the_file_whole_and_the_next_writer_clears_up(path):
    assert subprocess.run([sys.executable, "-c", KILLED, path]).returncode == -9
    assert path.read_text() == "old"
    write(path, "new")
    assert [(file.name, file.read_text()) for file in path.parent.iterdir()] == [("facts.csv", "new")]


def test_a_second_writer_is_turned_away(path):
    with writing(path, overwrite=True) as draft:
        draft.write_text("first")
        with pytest.raises(InputError, match="Another job is writing"):
            write(path, "second")
    assert path.read_text() == "first"


def test_a_link_stays_a_link_and_a_private_file_private(path):
    path.chmod(0o600)
    (link := path.with_name("link.csv")).symlink_to(path)
    with output(link, overwrite=True) as file:
        file.write(b"new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_a_named_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        read = pool.submit(pipe.read_bytes)
        with output(pipe) as file:
            file.write(b"facts")
    assert (read.result(), pipe.is_fifo()) == (b"facts", True)
