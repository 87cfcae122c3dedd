import pytest

from relwhy.extraction.journal import Journal
from relwhy.records import Document, Fact

DOCUMENTS = [Document(name, f"Text {name}") for name in "abcd"]


def run(path, documents, settings="wiki"):
    """The subjects of the facts, and the documents that had to be worked on."""
    worked = []

    def work(remaining):
        for document in remaining:
            worked.append(document.name)
            yield document, [Fact("says", document.name, document.text, 1.0)]

    return "".join(fact.subject for fact in Journal(path, settings).facts(documents, work)), "".join(worked)


def test_a_journal_cut_at_any_byte_resumes_without_redoing_or_duplicating(tmp_path):
    path = tmp_path / "journal"
    assert run(path, DOCUMENTS) == ("abcd", "abcd")
    whole = path.read_bytes()
    for size in range(len(whole) // 2 - 2, len(whole) + 1):
        path.write_bytes(whole[:size])
        assert run(path, DOCUMENTS) == ("abcd", "abcd"[whole[:size].count(b"\n") :])


@pytest.mark.parametrize(
    ("documents", "settings", "expected"),
    [
        (DOCUMENTS, "other model", ("abcd", "abcd")),
        ([*DOCUMENTS[:2], Document("c", "Edited"), DOCUMENTS[3]], "wiki", ("abcd", "cd")),
        (DOCUMENTS[:2], "wiki", ("ab", "")),
    ],
)
def test_what_changed_is_not_taken_from_the_journal(tmp_path, documents, settings, expected):
    run(tmp_path / "journal", DOCUMENTS)
    assert run(tmp_path / "journal", documents, settings) == expected
