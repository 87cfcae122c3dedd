import gzip
import io
import sys

import pytest

from relwhy.errors import InputError
from relwhy.formats import read_inputs, read_text
from relwhy.formats.source import MAX_RECORD

RULE = "“X, son of Y” => parent(Y, X)\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("name", ["rules.txt", "rules.txt.gz"])
def test_text_is_read_as_it_was_typed(save, name, encoding):
    assert read_text(save(name, RULE.encode(encoding))) == RULE


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("old.txt", f"\n{RULE}".encode("cp1252"), "old.txt, line 2: This is neither UTF-8 nor UTF-16"),
        ("old.csv", "subject,relation,object\nZoë,knows,Bo".encode("cp1252"), "line 2: .*CSV UTF-8"),
        ("old.json", '[\n{"text": "Zoë"}]'.encode("cp1252"), "line 2: This is neither"),
        ("cut.txt", gzip.compress(RULE.encode() * 50)[:-12], "damaged gzip"),
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        ("cut.xlsx", b"PK\3\4", "not a readable"),
        ("cut.docx", b"PK\3\4", "not a readable"),
        ("cut.pdf", b"%PDF-1.4", "not a readable PDF"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(save, name, content, problem):
    with pytest.raises(InputError, match=problem):
        list(read_inputs(save(name, content)))


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt does not exist"):
        read_text(tmp_path / "gone.txt")


@pytest.mark.parametrize(
    ("name", "start"), [("a.txt", ""), ("a.jsonl", '{"text": "'), ("a.json", '[{"text": "'), ("a.csv", "text\n")]
)
def test_a_record_over_the_limit_is_refused_before_it_is_all_read(save, name, start):
    endless = gzip.compress(start.encode()) + gzip.compress(b"a" * (MAX_RECORD // 10), 1) * 100 + b"never reached"
    with pytest.raises(InputError, match="limit of 20,000,000 characters"):
        list(read_inputs(save(name, endless)))


def test_a_slow_pipe_is_recognised_like_a_file(monkeypatch):
    class Trickle(io.RawIOBase):
        rest = io.BytesIO(b'[\n{"text": "One."}]')

        def readable(self):
            return True

        def readinto(self, buffer):
            return self.rest.readinto(memoryview(buffer)[:1])

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Trickle())))
    assert [document.text for document in read_inputs("-")] == ["One."]
