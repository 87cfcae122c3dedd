import pytest

from relwhy.labels import triple_of
from relwhy.records import Prediction, Span


class FakeReader:
    """Says that a person founded any firm that follows the word "found" in the sentence, whatever else it says."""

    name, has_tagger = "fake", False

    def relate(self, mentions):
        return [self._relate(mention) for mention in mentions]

    def _relate(self, mention):
        text, head, tail = mention.text, mention.head, mention.tail
        at = text.find("found", head.end, tail.start)
        if at < 0 or (head.type, tail.type) != ("PER", "ORG"):
            return None
        confidence = 0.7 if "also" in text else 0.9
        fact = triple_of("founder", head, tail, confidence)
        return Prediction(
            mention.id, text, head, tail, "founder", confidence, (Span(at, at + 5, "found"),), True, (fact,)
        )


@pytest.fixture
def reader():
    return FakeReader()


@pytest.fixture
def terms(tmp_path):
    path = tmp_path / "terms.csv"
    rows = [
        "Ada King,,PER",
        "Bob Ray,,PER",
        "Zoë Li,,PER",
        "马云,,PER",
        "Acme,Acme Corp,ORG",
        "Beta,,ORG",
        "Gamma,,ORG",
    ]
    path.write_text("\n".join(["name,aliases,type", *rows]), encoding="utf-8")
    return str(path)
