import pytest

from relwhy.errors import InputError
from relwhy.text.paths import path_phrase, path_words
from relwhy.text.patterns import patterns_of


@pytest.mark.parametrize(
    ("path", "phrase"),
    [
        ("appos|->appos->founder->prep->of->pobj->|pobj", "X, founder of Y"),
        ("appos|->appos->founder->prep->of->pobj->|pobj:INV", "Y, founder of X"),
        ("nsubjpass|<-nsubjpass<-bear->prep->in->pobj->|pobj", "X born in Y"),
        ("nsubj|<-nsubj<-die->prep->at->pobj->hospital->prep->in->pobj->|pobj", "X died at hospital in Y"),
        ("nsubj|<-nsubj<-professor->prep->at->pobj->|pobj", "X, professor at Y"),
        ("nsubj|<-nsubj<-buy->dobj->|dobj", "X bought Y"),
        ("rcmod|->rcmod->write->prep->by->pobj->|pobj", "X written by Y"),
        ("rcmod|->rcmod->portray->dobj->|dobj", "X portrayed Y"),
        ("poss|<-poss<-chairman->appos->|appos", "X's chairman, Y"),
        ("appos|->appos->minister->poss->|poss", "X, Y's minister"),
        ("appos|<-appos<-son->prep->of->pobj->|pobj", "X, son of Y"),
        ("rcmod|->rcmod->bear->prep->in->pobj->|pobj", "X born in Y"),
        ("pobj|<-pobj<-of<-prep<-acquisition->prep->by->pobj->|pobj", "acquisition of X by Y"),
        ("poss|<-poss<-novel<-nsubj<-|nsubj", "X's novel, Y"),
    ],
)
def test_an_imported_path_reads_as_a_phrase(path, phrase):
    assert path_phrase(f"path#{path}") == phrase


def test_what_is_no_path_is_refused():
    with pytest.raises(InputError, match="not a dependency path"):
        path_phrase("path#founder")


def parse(text, heads, labels):
    import spacy

    pos = ["VERB" if word in ("sold", "founded", "left") else "X" for word in text.split()]
    return spacy.tokens.Doc(spacy.vocab.Vocab(), text.split(), heads=heads, pos=pos, deps=labels.split())


def test_a_parse_gives_a_pattern_that_the_word_order_hides(mention):
    pair = mention("[Ada] sold with deep regret <Acme>")
    parsed = parse(pair.text, [1, 1, 1, 4, 2, 1], "nsubj ROOT prep amod pobj dobj")
    assert "X sold Y" not in patterns_of(pair)
    assert "X sold Y" in patterns_of(pair, path=path_words(parsed, pair.head, pair.tail))


def test_a_path_passes_over_lists_and_stops_at_another_subject(mention):
    pair = mention("[Ada] founded {Acme} and <Beta>")
    parsed = parse(pair.text, [1, 1, 1, 2, 2], "nsubj ROOT dobj cc conj")
    assert [word.text for word in path_words(parsed, pair.head, pair.tail)] == ["founded"]
    pair = mention("[Ada] left and {Bob} founded <Beta>")
    parsed = parse(pair.text, [1, 1, 1, 4, 1, 4], "nsubj ROOT cc nsubj conj dobj")
    assert path_words(parsed, pair.head, pair.tail) == ()
