import pytest

from relwhy.records import Entity
from relwhy.text.edges import trimmed


@pytest.mark.parametrize(
    ("marked", "type_", "name"),
    [
        ("<😀 Pelé> won.", "PER", "Pelé"),
        ("He ran <Google,> then left.", "ORG", "Google"),
        ("He ran <Apple.> Then he left.", "ORG", "Apple"),
        ("He ran <Acme Inc.>", "ORG", "Acme Inc."),
        ("He left the <U.S.>", "LOC", "U.S."),
        ("<Yahoo!> bought it.", "ORG", "Yahoo!"),
        ("<Ada's> son left.", "PER", "Ada"),
        ("<McDonald's> bought it.", "ORG", "McDonald's"),
        ("<Xuanzong of> Tang", "PER", "Xuanzong"),
        ("Bo <& His Orchestra)>", "ORG", "His Orchestra"),
        ("<(“Go”> now)", "MISC", "Go"),
        ("<Ca(OH)2 (s)> reacts", "MISC", "Ca(OH)2 (s)"),
        ("<C++> and C#", "MISC", "C++"),
        ("<US> troops", "LOC", "US"),
        ("at <-5 °C> it froze", "Number", "-5 °C"),
        ("heated <in air>", "Condition", "in air"),
        ("<The> end", "MISC", None),
        ("<😀> Ada", "PER", None),
        ("in Ulm.[<12>] Then", "NUM", None),
        ("Ada [<1815>]", "TIME", "1815"),
    ],
)
def test_what_is_left_of_a_tagged_name(marked, type_, name):
    start, end, text = marked.index("<"), marked.index(">") - 1, marked.replace("<", "").replace(">", "")
    entity = trimmed(Entity(start, end, text[start:end], type_), text)
    assert (entity and entity.text) == (entity and text[entity.start : entity.end]) == name


def test_a_listed_term_stays_as_it_is():
    entity = Entity(0, 7, "Wham of", "ORG", "Q1")
    assert trimmed(entity, "Wham of") == entity
