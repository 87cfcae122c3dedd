import re

import pytest

from relwhy.records import Document, Entity
from relwhy.text.pronouns import pronouns_in
from relwhy.text.sentences import sentences_of


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Ada was a poet. She was born in Ulm. In 1835, she married Bob. She died in Rome.", ["Ada"] * 3),
        ("In 1835, Ada left. She wrote. Bob stayed. He taught.", ["Ada", "Bob"]),
        ("Ada married Bob. He was born in Ulm.", []),
        ("Ada left. She married Bob. He was born in Ulm. He taught.", ["Ada"]),
        ("Ada left. A spokesman came. He was born in Ulm.", []),
        ("The firm hired Bob. He was born in Ulm.", []),
        ("Bob spoke. “In truth he was born in Ulm.”", []),
        ("Bob said that he was born in Ulm.", []),
        ("She was born in Ulm.", []),
    ],
)
def test_a_pronoun_is_resolved_only_where_it_is_plain(text, meant):
    people = tuple(Entity(*name.span(), name[0], "PER") for name in re.finditer("Ada|Bob", text))
    found = list(pronouns_in(sentences_of(Document("a", text, entities=people))))
    assert [entity.identity for entity in found] == meant
    assert all(text[entity.start : entity.end].lower() in ("he", "she") for entity in found)
