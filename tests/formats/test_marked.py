import pytest

from relwhy.errors import InputError
from relwhy.formats import parse_marked
from relwhy.records import Entity


@pytest.mark.parametrize(
    ("sentence", "text", "head", "tail"),
    [
        ("He had [headaches] from [mold].", "He had headaches from mold.", (7, 16), (22, 26)),
        ("<e2>Mold</e2> gave <e1>headaches</e1>", "Mold gave headaches", (10, 19), (0, 4)),
        ("[Bank of [China]]", "Bank of China", (0, 13), (8, 13)),
        ("<e1>New <e2>York</e1> Times</e2>", "New York Times", (0, 8), (4, 14)),
        ("[Paris], son of [Paris]", "Paris, son of Paris", (0, 5), (14, 19)),
        ("😀 [ a ] [1] <e1>b</e1> <E2> c</E2>", "😀 [ a ] [1] b  c", (12, 13), (15, 16)),
    ],
)
def test_marks_become_offsets(sentence, text, head, tail):
    mention = parse_marked(sentence)
    assert mention.text == text
    assert (mention.head, mention.tail) == tuple(Entity(*span, text[slice(*span)]) for span in (head, tail))


@pytest.mark.parametrize(
    ("sentence", "problem"),
    [
        ("Only [one] here", "does not mark two"),
        ("[a] [b] [c]", "more than two"),
        ("[a] [ ]", "empty"),
        ("<e1>a</e1> <e1>b</e1>", "once"),
        ("</e1>a<e1> <e2>b</e2>", "empty"),
    ],
)
def test_wrong_marks_are_explained(sentence, problem):
    with pytest.raises(InputError, match=problem):
        parse_marked(sentence)
